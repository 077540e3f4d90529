import { useSuspenseQuery } from "@tanstack/react-query";
import { poolLabel } from "@usher/engine";
import { SHAPES } from "@usher/simulator";
import { type ReactElement, useMemo, useState } from "react";
import { json } from "../../../api/client.ts";
import { poolsQuery } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { ChipsField } from "../../../ui/chips-field.tsx";
import { DateTimeField } from "../../../ui/date-time-field.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { api } from "../api.ts";
import { type ErrorAt, FormDialog } from "./form-dialog.tsx";
import { messages } from "./messages.ts";
import {
  type ListName,
  type NumberName,
  newRecipeForm,
  type RecipeForm,
  recipeOf,
  SHAPE_DEFAULTS,
} from "./recipe-form.ts";
import type { WorkloadDialogProps } from "./record-dialog.tsx";

/** Fields that the recipe holds in milliseconds, where the server's message would be in the wrong unit. */
const LENGTHS: Partial<Record<NumberName, string>> = { hours: "spanMs", minutes: "medianDurationMs" };

export function GenerateDialog({ onAdded, onClose }: WorkloadDialogProps): ReactElement {
  const t = useMessages(messages);
  const { timeZone } = useFormat();
  const { pools } = useSuspenseQuery(poolsQuery).data;
  const poolLabels = useMemo(() => pools.map(poolLabel), [pools]);
  const [form, setForm] = useState(() => newRecipeForm(pools));
  const [name, setName] = useState("");
  const change = (part: Partial<RecipeForm>): void => setForm((before) => ({ ...before, ...part }));
  const usualName = t.generatedName(t.shapes[form.shape], form.seed ?? 0);

  async function generate(): Promise<void> {
    const body = { name: name.trim() || usualName, recipe: recipeOf(form, pools) };
    await onAdded((await json(api.workloads.generated.$post({ json: body }))).id);
  }

  function numberField(field: NumberName, errorAt: ErrorAt): ReactElement {
    const error = errorAt(`recipe.${LENGTHS[field] ?? field}`);
    return (
      <NumberField
        label={t.numbers[field]}
        min={0}
        value={form[field]}
        onChange={(value) => change({ [field]: value })}
        error={error && LENGTHS[field] ? t.badLength : error}
      />
    );
  }

  function listField(field: ListName, errorAt: ErrorAt): ReactElement {
    const error = errorAt(`recipe.${field}`);
    return (
      <ChipsField
        label={t.lists[field]}
        value={form[field]}
        onChange={(value) => change({ [field]: value })}
        suggestions={field === "pools" ? poolLabels : undefined}
        error={error && field === "pools" ? t.badPools : error}
      />
    );
  }

  return (
    <FormDialog title={t.generateWorkload} action={t.generate} size="lg" onSubmit={generate} onClose={onClose}>
      {(errorAt) => (
        <>
          <div className="flex flex-wrap items-center gap-3">
            <SegmentedControl
              label={t.shape}
              value={form.shape}
              onChange={(shape) => change({ shape, ...SHAPE_DEFAULTS[shape] })}
              options={SHAPES.map((value) => ({ value, label: t.shapes[value] }))}
            />
            <p className="text-muted">{t.shapeHelp[form.shape]}</p>
          </div>
          <div className="grid grid-cols-3 gap-3">
            <TextField label={t.name} value={name} onChange={setName} placeholder={usualName} error={errorAt("name")} />
            <DateTimeField
              label={t.from}
              timeZone={timeZone}
              value={form.start}
              onChange={(start) => change({ start: start ?? "" })}
              error={errorAt("recipe.start")}
            />
            {numberField("hours", errorAt)}
          </div>
          <div className="grid auto-cols-fr grid-flow-col gap-3">
            {numberField("count", errorAt)}
            {form.shape === "burst" && numberField("bursts", errorAt)}
            {numberField("minutes", errorAt)}
            {numberField("maxSeats", errorAt)}
            {numberField("seed", errorAt)}
          </div>
          {listField("pools", errorAt)}
          {listField("users", errorAt)}
          {listField("clientHosts", errorAt)}
          <div className="grid grid-cols-3 gap-3">
            {listField("groups", errorAt)}
            {listField("queues", errorAt)}
            {listField("projects", errorAt)}
          </div>
        </>
      )}
    </FormDialog>
  );
}

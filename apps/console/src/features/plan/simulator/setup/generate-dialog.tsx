import { useSuspenseQuery } from "@tanstack/react-query";
import { poolLabel } from "@usher/engine";
import { SHAPES } from "@usher/simulator";
import { type ReactElement, useMemo } from "react";
import { useForm, useWatch } from "react-hook-form";
import { json } from "../../../../api/client.ts";
import { poolsQuery } from "../../../../api/policy.ts";
import { api } from "../../../../api/simulation.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Checkbox } from "../../../../ui/checkbox.tsx";
import { ChipsField } from "../../../../ui/chips-field.tsx";
import { DateTimeField } from "../../../../ui/date-time-field.tsx";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { resolverOf } from "../../../../ui/form-resolver.ts";
import { NumberField } from "../../../../ui/number-field.tsx";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import {
  checkRecipeForm,
  defaultName,
  newRecipeForm,
  type RecipeForm,
  type Shape,
  shapeDefaults,
} from "./recipe-form.ts";
import type { WorkloadDialogProps } from "./record-dialog.tsx";

export function GenerateDialog({ onAdded, onClose }: WorkloadDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { timeZone } = useFormat();
  const { pools } = useSuspenseQuery(poolsQuery).data;
  const poolLabels = useMemo(() => pools.map(poolLabel), [pools]);
  const form = useForm({
    defaultValues: newRecipeForm(pools),
    resolver: resolverOf((values: RecipeForm) => checkRecipeForm(values, pools, locale)),
  });
  const [shape, seed, timeLimits] = useWatch({ control: form.control, name: ["shape", "seed", "timeLimits"] });
  const reshape = (next: Shape): void =>
    form.reset({ ...form.getValues(), ...shapeDefaults(next, pools), shape: next });

  return (
    <FormDialog
      form={form}
      title={t.generateWorkload}
      action={t.generate}
      size="lg"
      onSubmit={async (body) => onAdded((await json(api.workloads.generated.$post({ json: body }))).id)}
      onClose={onClose}
    >
      <div className="flex flex-wrap items-center gap-3">
        <SegmentedControl
          label={t.shape}
          value={shape}
          onChange={reshape}
          options={SHAPES.map((value) => ({ value, label: t.shapes[value] }))}
        />
        <p className="text-muted">{t.shapeHelp[shape]}</p>
      </div>
      <div className="grid gap-3 sm:grid-cols-3">
        <TextField label={t.name} placeholder={defaultName({ shape, seed }, locale)} {...useFormField(form, "name")} />
        <DateTimeField label={t.from} timeZone={timeZone} {...useFormField(form, "start")} />
        <NumberField label={t.numbers.hours} min={0} {...useFormField(form, "hours")} />
      </div>
      <div className="grid grid-cols-2 items-end gap-3 sm:grid-cols-3">
        <NumberField label={t.numbers.count} min={0} {...useFormField(form, "count")} />
        <NumberField
          label={t.numbers.bursts}
          min={0}
          className={shape === "burst" ? undefined : "hidden"}
          {...useFormField(form, "bursts")}
        />
        <NumberField label={t.numbers.minutes} min={0} {...useFormField(form, "minutes")} />
        <NumberField label={t.numbers.maxSeats} min={0} {...useFormField(form, "maxSeats")} />
        <NumberField label={t.numbers.secondLicencePct} min={0} {...useFormField(form, "secondLicencePct")} />
        <NumberField label={t.numbers.seed} min={0} {...useFormField(form, "seed")} />
      </div>
      <Checkbox isSelected={timeLimits} onChange={(isOn) => form.setValue("timeLimits", isOn)}>
        {t.timeLimits}
      </Checkbox>
      <ChipsField label={t.lists.pools} suggestions={poolLabels} {...useFormField(form, "pools")} />
      <ChipsField label={t.lists.users} {...useFormField(form, "users")} />
      <ChipsField label={t.lists.clientHosts} {...useFormField(form, "clientHosts")} />
      <div className="grid gap-3 sm:grid-cols-3">
        <ChipsField label={t.lists.groups} {...useFormField(form, "groups")} />
        <ChipsField label={t.lists.queues} {...useFormField(form, "queues")} />
        <ChipsField label={t.lists.projects} {...useFormField(form, "projects")} />
      </div>
    </FormDialog>
  );
}

import { type ActionKind, normaliseTarget } from "@usher/engine";
import type { ReactElement } from "react";
import { useFieldArray, useWatch } from "react-hook-form";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { NativeSelect, selectOptions } from "../form/native-select.tsx";
import { NoteLine } from "../form/notes.tsx";
import { type ActionName, type ServerName, useField, useListError } from "../form/use-field.ts";
import { messages } from "../messages.ts";
import { SPILLS, type Spill, toServerValues } from "../model/action-values.ts";
import { useEditor } from "../state/editor-context.ts";
import { OrderButtons } from "./order-buttons.tsx";
import { ServerPicker, useServersInScope } from "./server-picker.tsx";
import { type Shares, weightShares } from "./shares.ts";

function AmountField({ name, amount }: { name: ServerName; amount: Exclude<Spill, "full"> | "weight" }): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field={`${name}.${amount}`} className="w-22 shrink-0">
      <NumberField
        hideLabel
        label={t.amounts[amount]}
        suffix={amount === "maxUsagePct" ? "%" : undefined}
        min={amount === "weight" ? 0 : 1}
        max={amount === "maxUsagePct" ? 100 : undefined}
        {...useField(`${name}.${amount}`)}
      />
    </div>
  );
}

function SpillFields({ name }: { name: ServerName }): ReactElement {
  const t = useMessages(messages);
  const { value: spill, onChange } = useField(`${name}.spill`);
  return (
    <>
      <NativeSelect<Spill> label={t.spill} value={spill} onChange={onChange} className="flex-1">
        {selectOptions(SPILLS, t.spills)}
      </NativeSelect>
      {spill !== "full" && <AmountField key={spill} name={name} amount={spill} />}
    </>
  );
}

function useShares(name: ActionName): Shares {
  const { servers } = useServersInScope();
  const listed = useWatch({ control: useEditor().store.form.control, name: `${name}.servers` }) ?? [];
  const weights = listed.map(({ target, weight }) => ({
    target: normaliseTarget(target).toLowerCase(),
    weight: weight ?? 0,
  }));
  return weightShares(weights, servers);
}

function ShareBar({ name, index }: { name: ActionName; index: number }): ReactElement {
  const t = useMessages(messages);
  const share = useShares(name).listed[index] ?? 0;
  const weight = useWatch({ control: useEditor().store.form.control, name: `${name}.servers.${index}.weight` });
  return (
    <span className="flex h-8 flex-1 items-center gap-2 pl-1 text-xs tabular-nums">
      {weight === 0 ? (
        <span className="text-muted">{t.lastResort}</span>
      ) : (
        <>
          <span className="h-1.5 flex-1 overflow-hidden rounded-xs bg-line">
            <span className="block h-full bg-series-2" style={{ width: `${share}%` }} />
          </span>
          <span className="w-9 text-right font-medium">{t.share(share)}</span>
        </>
      )}
    </span>
  );
}

function UnlistedShare({ name }: { name: ActionName }): string {
  const t = useMessages(messages);
  const { count, percent } = useShares(name).unlisted;
  return count > 0 ? t.unlisted(count, t.share(percent)) : "";
}

/** The servers of a cascade, with where each spills, or of a weighted round-robin, with their shares. */
export function ServerList({ name, kind }: { name: ActionName; kind: ActionKind }): ReactElement {
  const t = useMessages(messages);
  const { store, isReadOnly } = useEditor();
  const listName = `${name}.servers` as const;
  const list = useFieldArray({ control: store.form.control, name: listName });
  const error = useListError(listName);
  const isCascade = kind === "Cascade";

  function add(): void {
    list.append(toServerValues(""), { shouldFocus: false });
    store.focus(`${listName}.${list.fields.length}.target`);
  }

  return (
    <div className="@container col-span-full flex flex-col gap-1">
      <div aria-hidden className="field-label flex gap-1.5 @max-lg:hidden">
        <span className={isCascade ? "flex-1 pl-5.5" : "flex-1"}>{t.server}</span>
        <span className="flex w-60 justify-between">
          <span>{isCascade ? t.spill : t.amounts.weight}</span>
          {!isCascade && <span>{t.shareHeading}</span>}
        </span>
        {!isReadOnly && <span className={isCascade ? "w-21" : "w-7"} />}
      </div>
      <ol className="flex flex-col gap-2 @max-lg:gap-4">
        {list.fields.map(({ id }, index) => {
          const server: ServerName = `${listName}.${index}`;
          return (
            <li key={id} className="flex flex-wrap items-start justify-end gap-1.5">
              <div className="flex min-w-0 flex-1 gap-1.5 @max-lg:basis-full">
                {isCascade && (
                  <span className="w-4 shrink-0 text-xs leading-8 font-medium text-muted tabular-nums">
                    {index + 1}
                  </span>
                )}
                <ServerPicker name={`${server}.target`} hideLabel className="min-w-0 flex-1" />
              </div>
              <div className="flex w-60 items-start gap-1.5 @max-lg:w-48 @max-lg:grow">
                {isCascade ? <SpillFields name={server} /> : <AmountField name={server} amount="weight" />}
                {!isCascade && <ShareBar name={name} index={index} />}
              </div>
              <OrderButtons name={listName} list={list} index={index} hasArrows={isCascade} />
            </li>
          );
        })}
      </ol>
      <div data-field={`${listName}.root`} className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1">
        {!isReadOnly && (
          <Button size="sm" onPress={add}>
            {t.addServer}
          </Button>
        )}
        <NoteLine error={error} />
        {!error && (
          <p className="min-w-0 flex-1 basis-48 text-xs text-muted">
            {isCascade ? t.pastThresholds : <UnlistedShare name={name} />}
          </p>
        )}
      </div>
    </div>
  );
}

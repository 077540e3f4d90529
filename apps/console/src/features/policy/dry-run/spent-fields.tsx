import { serverNamer } from "@usher/engine";
import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { NumberField } from "../../../ui/number-field.tsx";
import { messages } from "./messages.ts";
import type { Choices } from "./setup.ts";
import type { SpentField } from "./spent.ts";

interface SpentFieldsProps {
  fields: readonly SpentField[];
  errors: ReadonlyMap<string, string>;
  onChoose: (choices: Choices) => void;
}

/** Nothing unless a rule tests a budget fact. */
export function SpentFields({ fields, errors, onChoose }: SpentFieldsProps): ReactNode {
  const t = useMessages(messages);
  if (fields.length === 0) return null;
  const shorten = serverNamer(
    fields.flatMap(({ spender }) => (spender.fact === "serverCostThisMonth" ? spender.name : [])),
  );

  function labelOf({ spender }: SpentField): string {
    if (spender.fact === "serverCostThisMonth") return t.costOf(shorten(spender.name));
    const who = spender.fact === "userSeatHoursThisMonth" ? spender.name : t.ofProject(spender.name);
    return "feature" in spender ? t.hoursOf(who, spender.feature) : t.costOf(who);
  }

  return (
    <fieldset className="min-w-0">
      <legend className="field-label pb-1">{t.spent}</legend>
      {fields.map((field, index) => (
        <div key={field.key} className="grid grid-cols-[minmax(0,1fr)_7.5rem] gap-x-2 border-t py-2 last:pb-0">
          <span aria-hidden className="min-h-8 content-center wrap-anywhere">
            {labelOf(field)}
          </span>
          <NumberField
            label={labelOf(field)}
            hideLabel
            value={field.amount}
            min={0}
            placeholder="0"
            error={errors.get(`spent.${index}.amount`)}
            onChange={(amount) => onChoose({ spent: { [field.key]: amount } })}
          />
        </div>
      ))}
    </fieldset>
  );
}

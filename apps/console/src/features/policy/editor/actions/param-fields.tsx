import { ACTIONS, type ActionKind, LIMIT_DEFAULTS, LIMIT_SCOPES, type LimitScope } from "@usher/engine";
import type { ComponentType, ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Checkbox } from "../../../../ui/checkbox.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { NativeSelect, selectOptions } from "../form/native-select.tsx";
import { type ActionName, useField, useOptionalText } from "../form/use-field.ts";
import { messages } from "../messages.ts";
import { LIMIT_UNITS, type LimitUnit, type ParamName } from "../model/action-values.ts";
import { useEditor } from "../state/editor-context.ts";
import { ServerList } from "./server-list.tsx";
import { ServerPicker, useServersInScope } from "./server-picker.tsx";

interface ParamProps {
  name: ActionName;
  kind: ActionKind;
}

function TargetField({ name, kind }: ParamProps): ReactElement {
  return (
    <ServerPicker
      name={`${name}.target`}
      offersCandidate={ACTIONS[kind].takesCandidate}
      className="col-span-full max-w-md"
    />
  );
}

function ReasonField({ name }: ParamProps): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field={`${name}.reason`} className="col-span-full">
      <TextField label={t.reason} description={t.reasonHint} {...useOptionalText(`${name}.reason`)} />
    </div>
  );
}

function ThrottleField({ name, kind, param }: ParamProps & { param: "maxPerSecond" | "maxHoldSeconds" }): ReactElement {
  const t = useMessages(messages).throttle[param];
  const usual = ACTIONS[kind].defaults[param] as number;
  return (
    <div data-field={`${name}.${param}`}>
      <NumberField
        label={t.label}
        description={t.hint(usual)}
        placeholder={String(usual)}
        min={param === "maxPerSecond" ? 1 : 0}
        {...useField(`${name}.${param}`)}
      />
    </div>
  );
}

function LimitAmount({ name, unit }: { name: ActionName; unit: LimitUnit }): ReactElement {
  const t = useMessages(messages).limit;
  const field = useField(`${name}.${unit}`);
  const borrows = useField(`${name}.borrow`).value;
  const { pools } = useServersInScope();
  const [pool] = pools;
  // A share is of one pool's seats, so it has one size only where the rule names one pool.
  const total =
    pools.length === 1 && pool?.servers.reduce((sum, { healthy, total = 0 }) => sum + (healthy ? total : 0), 0);
  const share =
    unit === "pct" && total && field.value ? t.shareNow(Math.floor((total * field.value) / 100), total) : "";
  return (
    <div data-field={`${name}.${unit}`} className="min-w-0 flex-1">
      <NumberField
        label={t.atMost}
        min={unit === "seats" && borrows ? 0 : 1}
        max={unit === "pct" ? 100 : undefined}
        description={share}
        {...field}
      />
    </div>
  );
}

function LimitSizeField({ name }: ParamProps): ReactElement {
  const t = useMessages(messages).limit;
  const { value, onChange } = useField(`${name}.unit`);
  return (
    <div className="flex items-start gap-1.5">
      <LimitAmount key={value} name={name} unit={value} />
      <div className="field w-36 shrink-0">
        <span aria-hidden className="field-label">
          {t.unit}
        </span>
        <NativeSelect<LimitUnit> label={t.unit} value={value} onChange={onChange}>
          {selectOptions(LIMIT_UNITS, t.units)}
        </NativeSelect>
      </div>
    </div>
  );
}

function LimitScopeField({ name }: ParamProps): ReactElement {
  const t = useMessages(messages).limit;
  const { value, onChange } = useField(`${name}.per`);
  return (
    <div className="field">
      <span aria-hidden className="field-label">
        {t.per}
      </span>
      <NativeSelect<LimitScope>
        label={t.per}
        field={`${name}.per`}
        value={value ?? LIMIT_DEFAULTS.per}
        onChange={(per) => onChange(per === LIMIT_DEFAULTS.per ? null : per)}
      >
        {selectOptions(LIMIT_SCOPES, t.scopes)}
      </NativeSelect>
    </div>
  );
}

function BorrowField({ name }: ParamProps): ReactElement {
  const t = useMessages(messages).limit;
  const { value, onChange } = useField(`${name}.borrow`);
  return (
    <div data-field={`${name}.borrow`} className="col-span-full">
      <Checkbox
        isDisabled={useEditor().isReadOnly}
        isSelected={value ?? LIMIT_DEFAULTS.borrow}
        onChange={(borrows) => onChange(borrows === LIMIT_DEFAULTS.borrow ? null : borrows)}
      >
        {t.borrow}
      </Checkbox>
      <p className="pl-6 text-xs text-muted">{value ? t.borrowHint : t.capHint}</p>
    </div>
  );
}

/** A control for every parameter that the engine knows. `pct` shares that of `seats`. */
export const PARAM_FIELDS: Record<ParamName, ComponentType<ParamProps> | null> = {
  servers: ServerList,
  target: TargetField,
  reason: ReasonField,
  maxPerSecond: (props) => <ThrottleField {...props} param="maxPerSecond" />,
  maxHoldSeconds: (props) => <ThrottleField {...props} param="maxHoldSeconds" />,
  seats: LimitSizeField,
  pct: null,
  per: LimitScopeField,
  borrow: BorrowField,
};

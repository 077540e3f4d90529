import { DEFAULT_PRIORITY, ownSeats } from "@usher/engine";
import { type ReactElement, useContext } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { ComboBox } from "../../../../ui/combo-box.tsx";
import { DateTimeField } from "../../../../ui/date-time-field.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { Switch } from "../../../../ui/switch.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { messages } from "../messages.ts";
import type { Kind } from "../model/rule-draft.ts";
import { SiteContext, useEditor } from "../state/editor-context.ts";
import { useField, useOptionalText } from "./use-field.ts";

function IdField({ kind }: { kind: Kind }): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field="id" className="col-span-8 sm:col-span-4">
      <TextField label={t[kind].id} {...useField("id")} />
    </div>
  );
}

function PriorityField(): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field="priority" className="col-span-4 sm:col-span-2">
      <NumberField
        label={t.priority}
        description={t.priorityHint}
        placeholder={String(DEFAULT_PRIORITY)}
        min={0}
        {...useField("priority")}
      />
    </div>
  );
}

function DescriptionField({ className }: { className: string }): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field="description" className={className}>
      <TextField label={t.description} {...useOptionalText("description")} />
    </div>
  );
}

function EnabledSwitch(): ReactElement {
  const t = useMessages(messages);
  const { value, onChange } = useField("enabled");
  return (
    <Switch
      className="col-span-full sm:col-span-4 sm:pt-6"
      isDisabled={useEditor().isReadOnly}
      isSelected={value}
      onChange={onChange}
    >
      {t.enabled}
    </Switch>
  );
}

function InstantField({ name }: { name: "effectiveFrom" | "effectiveTo" }): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field={name} className="col-span-full sm:col-span-4">
      <DateTimeField label={t[name]} timeZone={useEditor().timeZone} {...useField(name)} />
    </div>
  );
}

export function DetailFields({ kind }: { kind: Kind }): ReactElement {
  return (
    <div className="grid grid-cols-12 gap-3">
      <IdField kind={kind} />
      {kind === "rule" && <PriorityField />}
      <DescriptionField className={kind === "rule" ? "col-span-full sm:col-span-6" : "col-span-full sm:col-span-8"} />
      <InstantField name="effectiveFrom" />
      <InstantField name="effectiveTo" />
      <EnabledSwitch />
    </div>
  );
}

/** Which seats a reservation holds. */
export function HeldSeatsFields(): ReactElement {
  const t = useMessages(messages);
  const { pools } = useContext(SiteContext);
  const vendor = useField("vendor");
  const feature = useField("feature");
  const seats = useField("seats");
  const ofVendor = pools.filter((pool) => pool.vendor === vendor.value);
  const pool = ofVendor.find((each) => each.feature === feature.value);
  const total = pool?.servers.reduce((sum, server) => sum + ownSeats(server), 0);
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      <div data-field="vendor">
        <ComboBox label={t.vendor} suggestions={pools.map((each) => each.vendor)} {...vendor} />
      </div>
      <div data-field="feature">
        <ComboBox
          label={t.feature}
          suggestions={(vendor.value ? ofVendor : pools).map((each) => each.feature)}
          {...feature}
        />
      </div>
      <div data-field="seats">
        <NumberField
          label={t.seats}
          min={1}
          description={total === undefined ? undefined : t.poolHolds(total)}
          {...seats}
        />
      </div>
    </div>
  );
}

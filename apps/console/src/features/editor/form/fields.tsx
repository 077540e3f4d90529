import { DEFAULT_PRIORITY } from "@usher/engine";
import { type ReactElement, useContext } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ComboBox } from "../../../ui/combo-box.tsx";
import { DateTimeField } from "../../../ui/date-time-field.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { Switch } from "../../../ui/switch.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import type { Fields, Kind } from "../draft/draft.ts";
import { messages } from "../messages.ts";
import { InventoryContext, useDraft, useEditor } from "../state/editor-context.ts";
import { type Notes, useNotes } from "./notes.tsx";

interface Binding<Value> extends Notes {
  value: Value;
  onChange: (value: Value | null) => void;
}

/** The props that tie a shared field to one of the draft's. */
function useField<Name extends keyof Fields>(name: Name): Binding<Fields[Name]> {
  const { store } = useEditor();
  const value = useDraft((draft) => draft.fields[name]);
  function onChange(next: Fields[Name] | null): void {
    if (next !== value) store.edit({ do: "setFields", fields: { [name]: next ?? undefined } }, name);
  }
  return { value, onChange, ...useNotes(name) };
}

function IdField({ kind }: { kind: Kind }): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field="id" className="col-span-4">
      <TextField label={t[kind].id} {...useField("id")} />
    </div>
  );
}

function PriorityField(): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field="priority" className="col-span-2">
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
  const field = useField("description");
  return (
    <div data-field="description" className={className}>
      <TextField
        {...field}
        label={t.description}
        value={field.value ?? ""}
        onChange={(text) => field.onChange(text || null)}
      />
    </div>
  );
}

function EnabledSwitch(): ReactElement {
  const t = useMessages(messages);
  const { store, isReadOnly } = useEditor();
  const isEnabled = useDraft((draft) => draft.fields.enabled);
  return (
    <Switch
      className="col-span-4 pt-6"
      isDisabled={isReadOnly}
      isSelected={isEnabled}
      onChange={(enabled) => store.edit({ do: "setFields", fields: { enabled } })}
    >
      {t.enabled}
    </Switch>
  );
}

function InstantField({ name }: { name: "effectiveFrom" | "effectiveTo" }): ReactElement {
  const t = useMessages(messages);
  return (
    <div data-field={name} className="col-span-4">
      <DateTimeField label={t[name]} timeZone={useEditor().timeZone} {...useField(name)} />
    </div>
  );
}

export function DetailFields({ kind }: { kind: Kind }): ReactElement {
  return (
    <div className="grid grid-cols-12 gap-3">
      <IdField kind={kind} />
      {kind === "rule" && <PriorityField />}
      <DescriptionField className={kind === "rule" ? "col-span-6" : "col-span-8"} />
      <InstantField name="effectiveFrom" />
      <InstantField name="effectiveTo" />
      <EnabledSwitch />
    </div>
  );
}

/** Which seats a reservation holds. */
export function HeldSeatsFields(): ReactElement {
  const t = useMessages(messages);
  const { pools } = useContext(InventoryContext);
  const vendor = useField("vendor");
  const feature = useField("feature");
  const seats = useField("seats");
  const ofVendor = pools.filter((pool) => pool.vendor === vendor.value);
  const pool = ofVendor.find((each) => each.feature === feature.value);
  const total = pool?.servers.reduce((sum, server) => sum + server.total, 0);
  return (
    <div className="grid grid-cols-3 gap-3">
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

import { ACTION_KINDS, type ActionKind, catalogWording, THROTTLE_DEFAULTS } from "@usher/engine";
import { memo, type ReactElement, useId } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { NumberField } from "../../../ui/number-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { type ActionDraft, takesCandidate, takesServers, takesTarget, withKind } from "../draft/action-draft.ts";
import { NativeSelect, optionsOf } from "../form/native-select.tsx";
import { NoteLine, useNotes } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { keyOf } from "../review/field-key.ts";
import { useEditor } from "../state/editor-context.ts";
import { ACTION_ICONS } from "./action-icons.ts";
import { OrderButtons } from "./order-buttons.tsx";
import { ServerList } from "./server-list.tsx";
import { ServerPicker } from "./server-picker.tsx";

function ReasonField({ action: { id, reason } }: { action: ActionDraft }): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  const field = keyOf(id, "reason");
  return (
    <div data-field={field}>
      <TextField
        label={t.reason}
        description={t.reasonHint}
        value={reason ?? ""}
        onChange={(text) => store.edit({ do: "setAction", id, change: { reason: text || undefined } }, field)}
        {...useNotes(field)}
      />
    </div>
  );
}

function ThrottleField({ action, name }: { action: ActionDraft; name: keyof typeof THROTTLE_DEFAULTS }): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  const field = keyOf(action.id, name);
  return (
    <div data-field={field}>
      <NumberField
        label={t.throttle[name].label}
        description={t.throttle[name].hint(THROTTLE_DEFAULTS[name])}
        placeholder={String(THROTTLE_DEFAULTS[name])}
        min={name === "maxPerSecond" ? 1 : 0}
        value={action[name]}
        onChange={(value) =>
          store.edit({ do: "setAction", id: action.id, change: { [name]: value ?? undefined } }, field)
        }
        {...useNotes(field)}
      />
    </div>
  );
}

interface ActionCardProps {
  action: ActionDraft;
  index: number;
  count: number;
}

export const ActionCard = memo(function ActionCard({ action, index, count }: ActionCardProps): ReactElement {
  const t = useMessages(messages);
  const wording = catalogWording[useLocale()];
  const { store } = useEditor();
  const hintId = useId();
  const { id, kind } = action;
  const notes = useNotes(keyOf(id, "kind"));
  const Icon = ACTION_ICONS[kind];
  return (
    <fieldset
      aria-label={t.actionNumber(index + 1)}
      data-field={keyOf(id, "first")}
      className="flex min-w-0 gap-2.5 rounded-lg border bg-canvas py-3 pr-2 pl-3"
    >
      <Icon className="box-content rounded-md bg-accent-soft p-2 text-accent" />
      <div className="flex min-w-0 flex-1 flex-col gap-3">
        <div className="flex flex-col gap-1.5">
          <div className="flex justify-between gap-2">
            <NativeSelect<ActionKind>
              label={t.action}
              field={keyOf(id, "kind")}
              describedBy={hintId}
              value={kind}
              onChange={(next) => store.edit({ do: "setAction", id, change: withKind(action, next) })}
              className="w-84 font-medium"
            >
              {optionsOf(ACTION_KINDS, wording.actions)}
            </NativeSelect>
            <OrderButtons of="Action" id={id} index={index} count={count} hasArrows={count > 1} afterRemoval="then" />
          </div>
          <div id={hintId} className="flex flex-col gap-1.5">
            <p className="text-xs text-muted">{t.actionHints[kind]}</p>
            <NoteLine {...notes} />
          </div>
        </div>
        {takesServers(kind) && <ServerList action={action} />}
        {takesTarget(kind) && (
          <ServerPicker
            id={id}
            edit="setAction"
            target={action.target}
            offersCandidate={takesCandidate(kind)}
            className="max-w-md"
          />
        )}
        {kind === "Deny" && <ReasonField action={action} />}
        {kind === "Throttle" && (
          <div className="grid grid-cols-2 gap-3">
            <ThrottleField action={action} name="maxPerSecond" />
            <ThrottleField action={action} name="maxHoldSeconds" />
          </div>
        )}
      </div>
    </fieldset>
  );
});

import { ACTION_KINDS, type ActionKind, catalogWording } from "@usher/engine";
import { type ReactElement, type ReactNode, useId } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { NativeSelect, selectOptions } from "../form/native-select.tsx";
import { NoteLine } from "../form/notes.tsx";
import { type ActionName, useField } from "../form/use-field.ts";
import { messages } from "../messages.ts";
import { PARAM_NAMES, withKind } from "../model/action-values.ts";
import { useEditor } from "../state/editor-context.ts";
import { ACTION_ICONS } from "./action-icons.ts";
import { PARAM_FIELDS } from "./param-fields.tsx";

export function ActionCard({ index, buttons }: { index: number; buttons: ReactNode }): ReactElement {
  const t = useMessages(messages);
  const wording = catalogWording[useLocale()];
  const { store } = useEditor();
  const hintId = useId();
  const name: ActionName = `actions.${index}`;
  const { value: kind, error, warning } = useField(`${name}.kind`);
  const Icon = ACTION_ICONS[kind];

  function changeKind(next: ActionKind): void {
    const { values } = store.draft;
    const actions = values.actions.map((action, at) => (at === index ? withKind(action, next) : action));
    store.replace({ ...store.draft, values: { ...values, actions } });
    store.focus(`${name}.kind`);
  }

  return (
    <fieldset
      aria-label={t.actionNumber(index + 1)}
      data-field={name}
      className="flex min-w-0 gap-2.5 rounded-lg border bg-canvas py-3 pr-2 pl-3"
    >
      <Icon className="box-content rounded-md bg-accent-soft p-2 text-accent max-sm:hidden" />
      <div className="flex min-w-0 flex-1 flex-col gap-3">
        <div className="flex flex-col gap-1.5">
          <div className="flex justify-between gap-2">
            <NativeSelect<ActionKind>
              label={t.action}
              field={`${name}.kind`}
              describedBy={hintId}
              value={kind}
              onChange={changeKind}
              className="w-84 font-medium"
            >
              {selectOptions(ACTION_KINDS, wording.actions)}
            </NativeSelect>
            {buttons}
          </div>
          <div id={hintId} className="flex flex-col gap-1.5">
            <p className="text-xs text-muted">{t.actionHints[kind]}</p>
            <NoteLine error={error} warning={warning} />
          </div>
        </div>
        <div className="grid gap-3 empty:hidden sm:grid-cols-2">
          {PARAM_NAMES[kind].map((param) => {
            const Field = PARAM_FIELDS[param];
            return Field && <Field key={param} name={name} kind={kind} />;
          })}
        </div>
      </div>
    </fieldset>
  );
}

import { ACTION_KINDS, type ActionKind, catalogWording, LIMITS } from "@usher/engine";
import type { ReactElement } from "react";
import { useFieldArray } from "react-hook-form";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../../ui/menu.tsx";
import { toast } from "../../../../ui/toast.tsx";
import { NoteLine } from "../form/notes.tsx";
import { useListError } from "../form/use-field.ts";
import { messages } from "../messages.ts";
import { toActionValues } from "../model/action-values.ts";
import { useEditor } from "../state/editor-context.ts";
import { ActionCard } from "./action-card.tsx";
import { ACTION_ICONS } from "./action-icons.ts";
import { OrderButtons } from "./order-buttons.tsx";

export function ActionList(): ReactElement {
  const t = useMessages(messages);
  const wording = catalogWording[useLocale()];
  const { store, isReadOnly } = useEditor();
  const list = useFieldArray({ control: store.form.control, name: "actions" });
  const count = list.fields.length;
  const error = useListError("actions");

  function add(kind: ActionKind): void {
    if (count >= LIMITS.actions) toast(t.refusals.tooManyActions, { tone: "danger" });
    else list.append(toActionValues({ kind }), { shouldFocus: false });
    store.focus(`actions.${count}`);
  }

  return (
    <>
      {list.fields.map(({ id }, index) => (
        <ActionCard
          key={id}
          index={index}
          buttons={<OrderButtons name="actions" list={list} index={index} hasArrows={count > 1} />}
        />
      ))}
      {!isReadOnly && (
        <div data-field="actions.root" className="flex items-center gap-2">
          <Menu placement="bottom start" trigger={<Button size="sm">{t.addAction}</Button>}>
            {ACTION_KINDS.map((kind) => (
              <MenuItem
                key={kind}
                icon={ACTION_ICONS[kind]}
                description={t.actionHints[kind]}
                onAction={() => add(kind)}
              >
                {wording.actions[kind]}
              </MenuItem>
            ))}
          </Menu>
          <NoteLine error={error} />
        </div>
      )}
    </>
  );
}

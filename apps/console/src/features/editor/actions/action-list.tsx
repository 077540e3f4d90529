import { ACTION_KINDS, catalogWording } from "@usher/engine";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { actionDraftOf } from "../draft/action-draft.ts";
import { NoteLine, useNotes } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { useCommand, useDraft, useEditor } from "../state/editor-context.ts";
import { ActionCard } from "./action-card.tsx";
import { ACTION_ICONS } from "./action-icons.ts";

export function ActionList(): ReactElement {
  const t = useMessages(messages);
  const wording = catalogWording[useLocale()];
  const { isReadOnly } = useEditor();
  const command = useCommand();
  const actions = useDraft((draft) => draft.actions);
  const { error } = useNotes("then");
  return (
    <>
      {actions.map((action, index) => (
        <ActionCard key={action.id} action={action} index={index} count={actions.length} />
      ))}
      {!isReadOnly && (
        <div data-field="then" className="flex items-center gap-2">
          <Menu placement="bottom start" trigger={<Button size="sm">{t.addAction}</Button>}>
            {ACTION_KINDS.map((kind) => (
              <MenuItem
                key={kind}
                icon={ACTION_ICONS[kind]}
                description={t.actionHints[kind]}
                onAction={() => command({ do: "addAction", action: actionDraftOf({ kind }) })}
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

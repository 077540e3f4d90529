import { useNavigate } from "@tanstack/react-router";
import { Copy, Ellipsis, History, Pencil, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../../ui/menu.tsx";
import type { ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";

export function ItemMenu({ item, onDelete }: { item: ListItem; onDelete: () => void }): ReactElement {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const canEdit = useCan("editor");
  const { kind } = item;
  const { id } = item.document;
  return (
    <Menu trigger={<Button variant="ghost" size="sm" icon={Ellipsis} aria-label={t.actionsFor(id)} />}>
      <MenuItem icon={Pencil} onAction={() => navigate({ to: `/${kind}s/edit/$id`, params: { id } })}>
        {canEdit ? t.edit : t.view}
      </MenuItem>
      <MenuItem
        icon={Copy}
        isDisabled={!canEdit}
        onAction={() => navigate({ to: `/${kind}s/new`, search: { from: id } })}
      >
        {t.duplicate}
      </MenuItem>
      <MenuItem icon={History} onAction={() => navigate({ to: "/history", search: { kind, id } })}>
        {t.history}
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} isDanger isDisabled={!canEdit} onAction={onDelete}>
        {t.delete}
      </MenuItem>
    </Menu>
  );
}

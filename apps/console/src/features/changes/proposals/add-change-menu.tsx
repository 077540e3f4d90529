import { useNavigate } from "@tanstack/react-router";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { messages } from "../../policy/draft/messages.ts";

const PAGES = [
  ["rule", "/rules/new"],
  ["reservation", "/reservations/new"],
  ["list", "/lists/new"],
  ["pool", "/servers"],
] as const;

/** Begins a draft whose base is the proposal. */
export function AddChangeMenu({ proposalId }: { proposalId: string }): ReactNode {
  const t = useMessages(messages);
  const navigate = useNavigate();
  if (!useCan("editor")) return null;
  return (
    <Menu trigger={<Button icon={Plus}>{t.addChange}</Button>}>
      {PAGES.map(([kind, to]) => (
        <MenuItem key={kind} onAction={() => navigate({ to, search: { proposal: proposalId } })}>
          {t.kinds[kind]}
        </MenuItem>
      ))}
    </Menu>
  );
}

import { useNavigate } from "@tanstack/react-router";
import type { DescribedChange, ProposalDetail } from "@usher/server/contract";
import { Ellipsis, Pencil, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { amendProposal } from "../../../api/proposals.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { withoutEdits } from "../../policy/draft/combine-edits.ts";
import { messages } from "./messages.ts";

interface ChangeMenuProps {
  proposal: ProposalDetail;
  change: DescribedChange;
  onAmended: (proposal: ProposalDetail) => void;
}

export function ChangeMenu({ proposal, change, onAmended }: ChangeMenuProps): ReactNode {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const [isDropping, setDropping] = useState(false);
  const { kind, id, after } = change;
  if (!useCan("editor")) return null;

  function edit(): void {
    if (kind === "pool") void navigate({ to: "/servers", search: { proposal: proposal.id, pool: id } });
    else if (kind !== "check")
      void navigate({ to: `/${kind}s/edit/$id`, params: { id }, search: { proposal: proposal.id } });
  }

  return (
    <>
      <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={t.actionsFor(id)} />}>
        {after !== null && kind !== "check" && (
          <MenuItem icon={Pencil} onAction={edit}>
            {t.editChange}
          </MenuItem>
        )}
        <MenuItem
          icon={X}
          isDisabled={withoutEdits(proposal.edits, [change]).length === 0}
          onAction={() => setDropping(true)}
        >
          {t.dropChange}
        </MenuItem>
      </Menu>
      {isDropping && (
        <ConfirmDialog
          title={t.dropTitle(id)}
          action={t.dropChange}
          onConfirm={() => amendProposal(proposal, { edits: withoutEdits(proposal.edits, [change]) }).then(onAmended)}
          onClose={() => setDropping(false)}
        >
          <p>{t.dropHelp}</p>
          {proposal.state !== "open" && <p>{t.voidsApproval}</p>}
        </ConfirmDialog>
      )}
    </>
  );
}

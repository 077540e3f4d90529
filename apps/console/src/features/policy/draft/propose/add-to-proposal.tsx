import { GitPullRequestArrow } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../../api/session.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button, type ButtonLook } from "../../../../ui/button.tsx";
import { onDemand } from "../../../../ui/on-demand.tsx";
import type { DraftEdit } from "../edits.ts";
import { messages } from "./messages.ts";

const ProposeDialog = onDemand(async () => (await import("./propose-dialog.tsx")).ProposeDialog);

interface AddToProposalProps extends ButtonLook {
  /** Undefined or empty while there is nothing fit to propose. */
  edits: readonly DraftEdit[] | undefined;
  /** Suggested for a new proposal. */
  title?: string;
  onAdded?: () => void;
}

/** Stands beside Save. */
export function AddToProposal({ edits, title, onAdded, ...look }: AddToProposalProps): ReactElement {
  const t = useMessages(messages);
  const [proposed, setProposed] = useState<readonly DraftEdit[]>();
  return (
    <>
      {useCan("editor") && (
        <Button icon={GitPullRequestArrow} {...look} isDisabled={!edits?.length} onPress={() => setProposed(edits)}>
          {t.addToProposal}
        </Button>
      )}
      {proposed && (
        <ProposeDialog edits={proposed} title={title} onAdded={onAdded} onClose={() => setProposed(undefined)} />
      )}
    </>
  );
}

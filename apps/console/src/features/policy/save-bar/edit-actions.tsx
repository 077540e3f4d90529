import type { Edit } from "@usher/engine";
import type { ReactElement } from "react";
import { useCan } from "../../../api/session.ts";
import { Button } from "../../../ui/button.tsx";
import { CompareButton } from "../../plan/compare/compare-button.tsx";
import { type DraftEdit, plainEdits } from "../draft/edits.ts";
import { AddToProposal } from "../draft/propose/add-to-proposal.tsx";

interface EditActionsProps {
  /** Undefined or empty while there is nothing fit to save. */
  edits: readonly DraftEdit[] | undefined;
  /** What Compare replays, where that is not `edits`. */
  compared?: readonly Edit[];
  hidesProposing?: boolean;
  /** Suggested for a new proposal. */
  title?: string;
  onProposed?: () => void;
  /** Without `onPress`, the button submits its form. It is disabled while there are no edits, unless told otherwise. */
  save?: { label: string; onPress?: () => void; isPending?: boolean; isDisabled?: boolean; isDanger?: boolean };
}

/** What can be done with any edits: compare them, add them to a proposal, or save them. */
export function EditActions(props: EditActionsProps): ReactElement {
  const { edits, compared, hidesProposing, title, onProposed, save } = props;
  const canEdit = useCan("editor");
  return (
    <>
      <CompareButton edits={compared ?? (edits?.length ? plainEdits(edits) : undefined)} />
      {!hidesProposing && <AddToProposal edits={edits} title={title} onAdded={onProposed} />}
      {save && canEdit && (
        <Button
          type={save.onPress ? "button" : "submit"}
          variant={save.isDanger ? "danger" : "primary"}
          isDisabled={save.isDisabled ?? !edits?.length}
          isPending={save.isPending}
          onPress={save.onPress}
        >
          {save.label}
        </Button>
      )}
    </>
  );
}

import type { Edit } from "@usher/engine";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { foldEdits } from "../draft/combine-edits.ts";
import { type DraftEdit, plainEdits } from "../draft/edits.ts";
import { messages } from "../draft/messages.ts";
import type { Draft } from "../draft/use-draft.ts";
import { EditActions } from "./edit-actions.tsx";

interface DraftActionsProps<Value> {
  draft: Draft<Value>;
  /** Undefined while the draft has errors, which Save then shows. */
  edits: readonly DraftEdit[] | undefined;
  /** What can be compared already, where that is more than what can be saved. */
  compared?: readonly Edit[];
  /** Suggested for a new proposal. */
  title: string;
  saveLabel: string;
}

export function DiscardButton<Value>({ draft }: { draft: Draft<Value> }): ReactNode {
  const t = useMessages(messages);
  return (
    draft.value !== undefined && (
      <Button variant="ghost" onPress={draft.discard}>
        {t.discard}
      </Button>
    )
  );
}

export function SaveFailure<Value>({ draft: { failure } }: { draft: Draft<Value> }): ReactNode {
  const t = useMessages(messages);
  return failure && <ErrorState title={t.saveFailed} error={failure} className="w-full" />;
}

/** A draft that began in a proposal is saved there, and never straight to the policy. */
export function DraftActions<Value>(props: DraftActionsProps<Value>): ReactElement {
  const { draft, edits, compared, title, saveLabel } = props;
  const { proposal, canSave } = draft;
  const t = useMessages(messages);
  const save = {
    label: proposal ? t.saveToProposal : saveLabel,
    onPress: draft.save,
    isPending: draft.isSaving,
    isDisabled: edits?.length === 0,
  };
  return (
    <EditActions
      edits={edits}
      compared={compared ?? (proposal && edits && plainEdits(foldEdits(proposal.edits, edits)))}
      title={title}
      hidesProposing={proposal && canSave}
      onProposed={draft.end}
      save={canSave ? save : undefined}
    />
  );
}

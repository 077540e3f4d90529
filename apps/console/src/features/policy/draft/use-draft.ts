import { useMutation, useQuery } from "@tanstack/react-query";
import type { ProposalDetail } from "@usher/server/contract";
import { useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";
import type * as z from "zod";
import { hasEnded, proposalQuery } from "../../../api/proposals.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { toast, toastError } from "../../../ui/toast.tsx";
import type { DraftEdit } from "./edits.ts";
import { type FollowedDraft, keptDraft, useKeptDraft } from "./kept-draft.ts";
import { messages } from "./messages.ts";
import { type DraftForm, recoverUnanswered, saveDraft, unansweredSchema } from "./save-draft.ts";
import { saveEdits } from "./save-edits.ts";

export type Kept<Value> = Pick<FollowedDraft<Value>, "get" | "set">;

interface DraftOptions<Value> {
  /** Names what is being edited, such as `servers`. */
  draftKey: string;
  schema: z.ZodType<Value>;
  /** The draft's base, where that is not the saved policy. A save then amends it. */
  proposal?: ProposalDetail;
  /** What is not part of the policy has a `write` of its own in place of a form. */
  form?: (kept: Kept<Value>) => DraftForm;
  write?: (kept: Kept<Value>) => Promise<void>;
  /** Whether this person may save it. By default an editor may. */
  canSave?: boolean;
  /** For a page that holds the draft in a store with its own Undo. Given nothing, it shows what is stored. */
  show?: (value: Value | undefined) => void;
  savedMessage?: (written: readonly DraftEdit[]) => string | undefined;
  /** The draft is gone: saved as `written`, or else added to a proposal. */
  onEnd?: (written?: readonly DraftEdit[]) => void;
}

export interface Draft<Value> extends FollowedDraft<Value> {
  proposal?: ProposalDetail;
  canSave: boolean;
  isSaving: boolean;
  failure: Error | null;
  save(): void;
  discard(): void;
  /** Forgets the draft, as when it has gone into a proposal. */
  end(): void;
}

/** The proposal that the address names as a draft's base. */
export function useProposal(id: string | undefined) {
  return useQuery({ ...proposalQuery(id ?? ""), enabled: id !== undefined });
}

function useSaveKey(canSave: boolean, save: () => void): void {
  const handle = useEffectEvent((event: KeyboardEvent): void => {
    if (!canSave || event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    const field = event.target as HTMLElement;
    if (event.altKey || event.isComposing || field.closest("[role=dialog], [role=alertdialog]")) return;
    event.preventDefault();
    // Some fields hand over what was typed only when they are left, as a click on Save would make them.
    if (field instanceof HTMLInputElement) {
      flushSync(() => field.blur());
      field.focus();
    }
    save();
  });
  useEffect(() => {
    addEventListener("keydown", handle, { capture: true });
    return () => removeEventListener("keydown", handle, { capture: true });
  }, []);
}

/** One page's unsaved work: kept in the browser, saved to its base with any conflict settled, or discarded. */
export function useDraft<Value>(options: DraftOptions<Value>): Draft<Value> {
  const { draftKey, schema, proposal, show } = options;
  const t = useMessages(messages);
  const kept = useKeptDraft(draftKey, schema);
  const form = options.form?.(kept);
  const isEditor = useCan("editor");
  const canSave = (options.canSave ?? isEditor) && !(proposal && hasEnded(proposal));
  const destination = { proposalId: proposal?.id, unanswered: keptDraft(`${draftKey} unanswered`, unansweredSchema) };

  const hasDraft = kept.value !== undefined;
  const recover = useEffectEvent((): void => {
    if (!hasDraft) destination.unanswered.set(undefined);
    // The next save looks again.
    else if (form && !saving.isPending) recoverUnanswered(form, destination).catch(() => {});
  });
  useEffect(() => recover(), [hasDraft]);

  function offerUndo(message: string, dropped: Value | undefined): void {
    if (!show && dropped !== undefined)
      toast(message, { action: { label: t.undo, onAction: () => kept.set(dropped) } });
  }

  function end(written?: readonly DraftEdit[]): void {
    kept.set(undefined);
    options.onEnd?.(written);
  }

  async function saveForm(own: DraftForm): Promise<void> {
    let beforeMerge: Value | undefined;
    let message: string | undefined;
    function rebase(edits: DraftEdit[]): void {
      beforeMerge = kept.get();
      own.rebase(edits);
    }
    const saved = await saveDraft({ ...own, rebase }, destination, {
      onProposed: end,
      onSaved(written, isWhole) {
        message = proposal ? t.savedToProposal(proposal.title) : options.savedMessage?.(written);
        if (isWhole) end(written);
      },
    });
    // A page that is left behind has its Undo in History.
    const undo = own.awaitsReload && saved?.undo.length ? saved.undo : undefined;
    const action = undo && { label: t.undo, onAction: () => void saveEdits(undo).catch(toastError) };
    if (message) toast(message, { action });
    else if (!saved) offerUndo(t.usedTheirs, beforeMerge);
  }

  const saving = useMutation({ mutationFn: async () => (form ? saveForm(form) : options.write?.(kept)) });
  const save = (): void => void (saving.isPending || saving.mutate());
  useSaveKey(canSave, save);

  return {
    ...kept,
    proposal,
    canSave,
    isSaving: saving.isPending,
    failure: saving.error,
    save,
    end: () => end(),
    takeUp(other) {
      kept.takeUp(other);
      show?.(other.value);
    },
    discard() {
      offerUndo(t.discarded, kept.get());
      if (!saving.isPending) saving.reset();
      (show ?? kept.set)(undefined);
    },
  };
}

import * as z from "zod";
import { ApiError } from "../../../api/api-error.ts";
import { areStored, loadFromBase, loadProposed } from "./base.ts";
import type { DraftEdit } from "./edits.ts";
import type { KeptDraft } from "./kept-draft.ts";
import { type Saved, saveEdits } from "./save-edits.ts";

/** How what a page holds turns into edits, and back. */
export interface DraftForm<State = unknown> {
  /** What is on the page. Each change makes a new object. */
  state(): State;
  /** Undefined if there are errors, which are then shown. */
  edits(): DraftEdit[] | undefined;
  /** Shows the edits as a settled conflict left them. */
  rebase(edits: DraftEdit[]): void;
  /** `written` is now stored as `version`, and what has been typed since `sent` goes on from there. */
  carryOn(written: readonly DraftEdit[], version: number, sent?: State): void;
  /** The page lays the draft over what is stored, so the draft must stay until that has been loaded again. */
  awaitsReload?: boolean;
}

export const unansweredSchema = z.array(z.custom<DraftEdit>());

export interface Destination {
  proposalId?: string;
  /** The edits of a write, from when it is sent until its fate is known. They outlast a reload. */
  unanswered: Pick<KeptDraft<DraftEdit[]>, "get" | "set">;
}

export interface SaveCallbacks {
  /** `isWhole` is false if more was typed while the save was under way, and is still to be saved. */
  onSaved(written: readonly DraftEdit[], isWhole: boolean): void;
  onProposed(): void;
}

/** If a write whose answer was lost did arrive, the draft carries on as an edit of what it wrote. */
export async function recoverUnanswered(form: DraftForm, { proposalId, unanswered }: Destination): Promise<void> {
  const edits = unanswered.get();
  if (edits === undefined) return;
  const proposed = await loadProposed(proposalId);
  const stored = await Promise.all(edits.map(({ kind, id }) => loadFromBase(kind, id, proposed)));
  if (unanswered.get() !== edits || !areStored(edits, stored)) return;
  unanswered.set(undefined);
  form.carryOn(edits, Math.max(...stored.map((seen) => seen?.version ?? 0)));
}

/** Saves to the draft's base. Undefined if nothing was written. */
export async function saveDraft(
  form: DraftForm,
  destination: Destination,
  endings: SaveCallbacks,
): Promise<Saved | undefined> {
  const { proposalId, unanswered } = destination;
  if (unanswered.get()) await recoverUnanswered(form, destination);
  const edits = form.edits();
  if (edits === undefined) return undefined;
  if (edits.length === 0) return void endings.onSaved(edits, true);
  let sent = { edits, state: form.state() };
  unanswered.set(edits);

  function finish(version: number): void {
    unanswered.set(undefined);
    const isWhole = form.state() === sent.state;
    if (!isWhole) form.carryOn(sent.edits, version, sent.state);
    endings.onSaved(sent.edits, isWhole);
  }

  try {
    const saved = await saveEdits(edits, {
      proposalId,
      // A pool's id is what it is a pool of, so two people who add the same one mean the same.
      refusesTakenId: edits.every(({ kind }) => kind !== "pool"),
      latest: () => form.edits(),
      onRebased(rebased) {
        form.rebase(rebased);
        sent = { edits: rebased, state: form.state() };
        unanswered.set(rebased);
      },
      onProposed: () => form.state() === sent.state && endings.onProposed(),
      onWritten: form.awaitsReload ? undefined : finish,
    });
    if (saved && form.awaitsReload) finish(saved.revision);
    unanswered.set(undefined);
    return saved;
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "NoAnswer")) unanswered.set(undefined);
    throw error;
  }
}

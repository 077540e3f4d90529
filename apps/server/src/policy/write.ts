import type { Locale } from "@usher/engine";
import type { Database } from "../store/store.ts";
import { type Change, changesMadeBy, editsMaking, poolOrderChange, visibleChanges, type WritePlan } from "./changes.ts";
import { findConflicts, refuseConflicts } from "./conflicts.ts";
import { type Excuse, objectionsTo, requireOverride, type Transition } from "./override.ts";
import { applyPlan, compileState, type PolicyState, type SavedPolicy, withVersions } from "./policy-state.ts";
import type { Receipt, Revision } from "./revision.ts";
import { requireSound } from "./soundness.ts";

export interface Write extends Pick<Revision, "actor" | "action" | "restoredFrom" | "proposal" | "approvedBy"> {
  /** It may throw a Problem, and runs again if another instance writes first. */
  plan(saved: SavedPolicy): WritePlan | Promise<WritePlan>;
  /** In case the change needs one. */
  excuse?: Excuse;
  /** An admin's excuse also stands in for approval. */
  isAdmin?: boolean;
  receipt?: Receipt;
  locale?: Locale;
  /** Runs in the write's transaction, even if nothing changes. By throwing, it undoes the write. */
  alongside?(db: Database, revision: number): Promise<void>;
}

export interface Written {
  state: PolicyState;
  /** Empty, and no revision made, where everything was as wanted already. */
  changes: readonly Change[];
}

export interface Prepared extends Written {
  state: SavedPolicy;
  entry: Revision;
  /** Names the objections that were weighed. */
  covers: string;
}

/** What a plan would make of a state. Previews and writes both start here. */
export async function transition(before: PolicyState, plan: WritePlan): Promise<Transition> {
  const changes = await changesMadeBy(before, plan.edits);
  const after = applyPlan(before, { edits: editsMaking(changes), poolOrder: plan.poolOrder });
  return { before, after, changes: changes.concat(poolOrderChange(before, after)) };
}

interface Circumstances {
  db: Database;
  now: number;
  requireApproval: boolean;
}

/** Everything that a write does short of saving: it holds only while `saved` is still the latest revision. */
export async function prepareWrite(
  saved: SavedPolicy,
  write: Write,
  { db, now, requireApproval }: Circumstances,
): Promise<Prepared> {
  const { actor, action, restoredFrom, proposal, approvedBy, excuse, isAdmin = false, locale = "en" } = write;
  const plan = await write.plan(saved);
  refuseConflicts(await findConflicts(db, saved, plan.edits), saved, locale);
  const planned = await transition(saved, plan);
  const { after, changes } = planned;
  await requireSound(saved, after, plan, locale);

  const objections = await objectionsTo(planned, locale, now);
  const isUnapproved = requireApproval && action !== "addSamples" && !approvedBy?.length;
  const override = requireOverride(objections, { excuse, isUnapproved, isAdmin }, locale);
  const revision = saved.revision + 1;
  const [at, changeCount] = [new Date(now).toISOString(), visibleChanges(changes).length];
  return {
    state:
      changes.length === 0
        ? saved
        : withVersions(await compileState(after, revision, saved), saved, editsMaking(changes)),
    changes,
    entry: { revision, at, actor, action, changeCount, restoredFrom, proposal, approvedBy, override },
    covers: objections.covers,
  };
}

import type { Locale } from "@usher/engine";
import type { Database } from "../store/store.ts";
import { requireOverride } from "./override.ts";
import { type Change, changesBetween, type PolicySet, visibleChanges } from "./policy-set.ts";
import { nextState, type PolicyState } from "./policy-state.ts";
import type { Revision } from "./revision.ts";
import { prepareInsert } from "./revision-store.ts";

export interface Write extends Pick<Revision, "actor" | "action" | "restoredFrom"> {
  /** The sections as they should become. It may throw a Problem, and runs again if another instance writes first. */
  plan(state: PolicyState): Partial<PolicySet>;
  /** The caller's reason, in case the change needs one. */
  override?: string;
  locale?: Locale;
}

export interface Written {
  state: PolicyState;
  /** Empty, and no revision made, where everything was as wanted already. */
  changes: readonly Change[];
}

interface Prepared extends Written {
  /** Absent where there is nothing to save. */
  insert?(db: Database): Promise<void>;
}

/** Everything that a write does short of saving: it holds only while `base` is still the latest revision. */
export async function prepareWrite(base: PolicyState, write: Write, now: number): Promise<Prepared> {
  const changes = changesBetween(base, write.plan(base));
  if (changes.length === 0) return { state: base, changes };
  const state = await nextState(base, changes);
  const entry: Revision = {
    revision: state.revision,
    at: new Date(now).toISOString(),
    actor: write.actor,
    action: write.action,
    changeCount: visibleChanges(changes).length,
    restoredFrom: write.restoredFrom,
    override: await requireOverride(base, state, changes, { ...write, now }),
  };
  return { state, changes, insert: await prepareInsert(entry, changes) };
}

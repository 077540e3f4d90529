import { LIMITS, type Locale } from "@usher/engine";
import { invalidInput } from "../http/input.ts";
import type { Database } from "../store/store.ts";
import { CHECK_LIMITS } from "./check.ts";
import { messages } from "./messages.ts";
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

function requireWithinLimits(wanted: Partial<PolicySet>, locale: Locale = "en"): void {
  const limits = { ...LIMITS, ...CHECK_LIMITS };
  for (const kind of ["rule", "reservation", "check"] as const) {
    const limit = limits[`${kind}s`];
    if ((wanted[`${kind}s`]?.length ?? 0) <= limit) continue;
    throw invalidInput([{ path: "", message: messages[locale].tooMany(kind, limit) }], locale);
  }
}

/** Everything that a write does short of saving: it holds only while `base` is still the latest revision. */
export async function prepareWrite(base: PolicyState, write: Write, now: number): Promise<Prepared> {
  const wanted = write.plan(base);
  requireWithinLimits(wanted, write.locale);
  const changes = changesBetween(base, wanted);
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

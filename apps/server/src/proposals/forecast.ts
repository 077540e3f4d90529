import type { Locale } from "@usher/engine";
import { Problem } from "../http/problem.ts";
import { type Conflict, documentKey } from "../policy/edits.ts";
import type { PolicyService } from "../policy/service.ts";
import type { Write } from "../policy/write.ts";
import { messages } from "./messages.ts";
import type { Refusal } from "./proposal.ts";

export interface ScheduledWrite {
  id: string;
  title: string;
  at: string;
  write: Write;
}

/** Rehearses the writes in turn, each on what the earlier ones leave. Gives what would stop each, by proposal id. */
export async function forecastSchedule(
  policy: PolicyService,
  schedule: readonly ScheduledWrite[],
  locale: Locale,
): Promise<Map<string, Refusal>> {
  const obstacles = new Map<string, Refusal>();
  const changedBy = new Map<string, ScheduledWrite>();
  let on = policy.current();
  for (const next of schedule) {
    try {
      const { state, changes } = await policy.rehearse({ ...next.write, locale }, { on, at: Date.parse(next.at) });
      on = state;
      for (const { kind, id, renamedFrom = id } of changes) {
        for (const each of [id, renamedFrom]) changedBy.set(documentKey({ kind, id: each }), next);
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const [conflict] = (error.members?.conflicts ?? []) as Conflict[];
      const earlier = conflict && changedBy.get(documentKey(conflict));
      const cause = error.members?.errors?.[0]?.message ?? error.message;
      const detail = earlier ? messages[locale].changedFirst(earlier.id, earlier.title, conflict.id) : cause;
      obstacles.set(next.id, { code: error.code, detail });
    }
  }
  return obstacles;
}

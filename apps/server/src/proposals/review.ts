import { z } from "zod";
import { Problem } from "../http/problem.ts";
import { describeStale } from "../policy/conflicts.ts";
import type { VersionedEdit } from "../policy/edits.ts";
import { compileState } from "../policy/policy-state.ts";
import { type PreviewDeps, type PreviewOptions, previewSchema, previewTransition } from "../policy/preview.ts";
import { checkResultSchema, runChecks } from "../policy/run-checks.ts";
import { requireSound } from "../policy/soundness.ts";
import { transition } from "../policy/write.ts";
import { hasEnded, type ProposalRecord } from "./record.ts";

export const reviewSchema = previewSchema.extend({
  checks: z.array(checkResultSchema).describe("Every check, as the proposal would leave it"),
  obstacles: z.array(z.string()).describe("Why it is no longer valid, such as a list that has since been deleted"),
});

export type Review = z.infer<typeof reviewSchema>;

/** Against what is saved now, or for a proposal that has ended, against what was saved then. */
export async function reviewProposal(
  deps: PreviewDeps,
  record: ProposalRecord,
  edits: readonly VersionedEdit[],
  options: PreviewOptions,
): Promise<Review> {
  const { policy, store, now } = deps;
  const saved = policy.current();
  const before = hasEnded(record) ? ((await policy.at(record.baseRevision)) ?? saved) : saved;
  const planned = await transition(before, { edits });
  const { after } = planned;
  const obstacles = await requireSound(before, after, { edits }, options.locale).then(
    () => [],
    (error) => {
      if (!(error instanceof Problem)) throw error;
      return error.members?.errors?.map(({ message }) => message) ?? [error.message];
    },
  );
  return {
    ...(await previewTransition(deps, planned, options)),
    needsApproval: deps.config.requireApproval && record.approvals.length === 0,
    conflicts: hasEnded(record) ? [] : await describeStale(store.db, saved, edits),
    checks:
      after.checks.length === 0
        ? []
        : await runChecks(after.checks, await compileState(after, before.revision + 1, before), options.locale, now()),
    obstacles,
  };
}

import { Counter, Gauge } from "prom-client";
import type { Core } from "../core.ts";
import { messages as httpMessages } from "../http/messages.ts";
import { Problem } from "../http/problem.ts";
import { sharedCall } from "../http/shared-call.ts";
import { storageFailure } from "../store/failures.ts";
import { ACTIVE_STATES } from "./proposal.ts";
import { type Proposals, requireAsSeen } from "./proposals.ts";
import { failed, type ProposalRecord } from "./record.ts";
import { countActive } from "./store.ts";

/**
 * Gives the function that applies the proposals that are due. Every instance calls it: one's transaction ends the
 * proposal, and the others then find that it has ended.
 */
export function createSchedule(
  { store, metrics, log, now }: Core,
  proposals: Proposals,
  tell: () => Promise<void>,
): () => Promise<void> {
  const registers = [metrics];
  const active = new Gauge({ name: "usher_proposals", help: "Proposals under way", labelNames: ["state"], registers });
  const unattended = new Gauge({
    name: "usher_proposals_failed",
    help: "Proposals under way that could not be applied at their time",
    registers,
  });
  const failures = new Counter({
    name: "usher_proposal_schedule_failures_total",
    help: "Scheduled proposals that could not be applied",
    registers,
  });

  async function reopen(due: ProposalRecord, { code, message: detail }: Problem): Promise<void> {
    await proposals.update(due.id, "en", (latest, at) => {
      requireAsSeen(latest, due, "en");
      return failed(latest, { at, code, detail });
    });
    failures.inc();
    log.warn({ proposal: due.id, code, detail }, "a scheduled proposal was not applied");
    await tell();
  }

  async function applyDue(due: ProposalRecord): Promise<void> {
    const { writer } = due.scheduled as NonNullable<ProposalRecord["scheduled"]>;
    try {
      await proposals.apply(due, writer);
    } catch (err) {
      // It stays scheduled, and is tried again when the store is back.
      if (storageFailure(err)) throw err;
      if (!(err instanceof Problem)) log.error({ err, proposal: due.id }, "applying a proposal failed");
      const cause =
        err instanceof Problem ? err : new Problem(500, "InternalError", httpMessages[writer.locale ?? "en"].internal);
      await reopen(due, cause).catch((refusal) => {
        // Someone else has applied, rewritten or reopened it meanwhile.
        if (!(refusal instanceof Problem)) throw refusal;
      });
    }
  }

  return sharedCall(async () => {
    await proposals.dropLapsedApprovals();
    for (const due of await proposals.dueBy(now())) await applyDue(due);
    const counts = await countActive(store.db);
    for (const state of ACTIVE_STATES) active.set({ state }, counts.find((row) => row.state === state)?.count ?? 0);
    unattended.set(counts.reduce((sum, row) => sum + row.failed, 0));
  });
}

import { OUTCOMES, type Outcome, type Policy, type Rule, refusalIn } from "@usher/engine";
import { Counter, Histogram, type Registry } from "prom-client";
import type { CommitGroup } from "./state/commit-group.ts";
import { END_CAUSES, isAnswer } from "./state/events.ts";

/** The answers that a rule can settle. */
function outcomesOf({ then }: Rule): Set<Outcome> {
  return new Set(
    then.flatMap(({ kind }): Outcome[] => {
      if (kind === "Deny") return ["PolicyDenied"];
      if (kind === "Wait" || kind === "Limit") return ["NoCapacity"];
      return kind === "Throttle" ? ["Admitted", "ThrottleDeferred"] : ["Admitted", "NoCapacity"];
    }),
  );
}

/**
 * Registers this instance's own counters, and returns the function that counts a committed group.
 * Every series begins at zero, since Prometheus sees no increase in one that appears at 1.
 */
export function registerCounters(registry: Registry, policy: () => Policy): (group: CommitGroup) => void {
  const registers = [registry];

  // Tallied by rule here, because the counter's own look-up by labels is slow.
  const uncollected = new Map(OUTCOMES.map((outcome) => [outcome, new Map<string, number>()]));
  function countAnswer(outcome: Outcome, rule = ""): void {
    const byRule = uncollected.get(outcome);
    byRule?.set(rule, (byRule.get(rule) ?? 0) + 1);
  }
  const zeroed = new WeakSet<object>();
  function startSeries({ rules, reservationsByPool }: Policy): void {
    const start = (outcome: Outcome, rule: string): unknown =>
      uncollected.get(outcome)?.has(rule) || uncollected.get(outcome)?.set(rule, 0);
    for (const outcome of OUTCOMES) start(outcome, "");
    for (const rule of rules) {
      if (zeroed.has(rule) || !rule.enabled) continue;
      zeroed.add(rule);
      for (const outcome of outcomesOf(rule)) start(outcome, rule.id);
    }
    for (const inPool of reservationsByPool.values()) for (const { source } of inPool) start("NoCapacity", source.id);
  }
  new Counter({
    name: "usher_decisions_total",
    help: "Answers, by outcome and by the rule or reservation that did most to settle them",
    labelNames: ["outcome", "rule"],
    registers,
    collect(): void {
      startSeries(policy());
      for (const [outcome, byRule] of uncollected) {
        for (const [rule, count] of byRule) this.inc({ outcome, rule }, count);
        byRule.clear();
      }
    },
  });
  const releases = new Counter({
    name: "usher_releases_total",
    help: "Releases, by cause",
    labelNames: ["cause"],
    registers,
  });
  const waits = new Histogram({
    name: "usher_dispatch_wait_seconds",
    help: "How long a job took to start, from its first dispatch",
    buckets: [0, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60],
    registers,
  });

  const queueWaits = new Histogram({
    name: "usher_queue_wait_seconds",
    help: "How long a request that has started had waited for its seats, in Usher or in its scheduler",
    buckets: [0, 1, 10, 60, 300, 900, 1800, 3600, 4 * 3600, 24 * 3600],
    registers,
  });
  const departures = new Counter({
    name: "usher_queue_departures_total",
    help: "Jobs that left the queue without seats, by cause",
    labelNames: ["cause"],
    registers,
  });

  for (const cause of END_CAUSES) departures.inc({ cause }, 0);
  for (const cause of [...END_CAUSES, "serverDown"]) releases.inc({ cause }, 0);

  return ({ events, started, released, now }) => {
    for (const event of events) {
      if (isAnswer(event)) {
        const refusal = refusalIn(event.verdicts);
        if (refusal !== undefined) countAnswer(refusal.outcome, refusal.decidedBy);
        else for (const { decision } of event.verdicts) countAnswer(decision.outcome, decision.decidedBy);
      } else if (event.type === "stalled") countAnswer(event.outcome, event.ruleId);
      else if (event.type === "left") departures.inc({ cause: event.cause });
    }
    for (const { job, admittedAt, data } of started) {
      waits.observe(Math.max(0, now - (data.dispatchedAt ?? now)) / 1000);
      queueWaits.observe(Math.max(0, admittedAt - job.spec.askedAt) / 1000);
    }
    for (const { cause } of released) releases.inc({ cause });
  };
}

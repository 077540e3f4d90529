import { addressOf, freeSeats, type Pool, poolLabel, type Server } from "@usher/engine";
import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import { shortfallOf } from "./reports/stats.ts";
import { type LiveState, OUTCOMES, type Outcome } from "./state/live-state.ts";
import type { Observation } from "./state/observation.ts";
import { serverKey } from "./state/pool-state.ts";
import type { Turn } from "./state/turn.ts";

export interface MetricSources {
  state(): LiveState;
  inventory(): readonly Pool[];
  now(): number;
}

type Reading = (server: Server, observation: Observation | undefined) => number | undefined;

/** Registers the metrics, and returns the function that counts a committed turn. Counters are this instance's own. */
export function registerMetrics(registry: Registry, sources: MetricSources): (turn: Turn) => void {
  const registers = [registry];

  function serverGauge(name: string, help: string, read: Reading): void {
    new Gauge({
      name,
      help,
      registers,
      labelNames: ["pool", "server"],
      collect(): void {
        this.reset();
        const state = sources.state();
        for (const pool of sources.inventory()) {
          const { ledger, observations } = state.poolOf(pool);
          for (const server of ledger.servers) {
            const value = read(server, observations.get(serverKey(server)));
            if (value !== undefined) this.set({ pool: poolLabel(pool), server: addressOf(server) }, value);
          }
        }
      },
    });
  }

  serverGauge("usher_seats_issued", "Seats that the server has", ({ total }) => total);
  serverGauge("usher_seats_consumed", "Seats in use", ({ consumed }) => consumed);
  serverGauge("usher_seats_reserved", "Seats admitted and not yet started", ({ reserved }) => reserved);
  serverGauge("usher_seats_free", "Seats neither in use nor admitted", freeSeats);
  serverGauge("usher_seats_shortfall", "Seats in use or admitted beyond the total", shortfallOf);
  serverGauge("usher_server_healthy", "1 if the server is healthy", ({ healthy }) => Number(healthy));
  serverGauge(
    "usher_poll_age_seconds",
    "Time since the last poll began",
    (_, polled) => polled && (sources.now() - polled.at) / 1000,
  );

  // Tallied by rule here, because the counter's own look-up by labels is slow.
  const uncollected = new Map(OUTCOMES.map((outcome) => [outcome, new Map<string, number>()]));
  function countAnswer(outcome: Outcome, rule = ""): void {
    const byRule = uncollected.get(outcome);
    byRule?.set(rule, (byRule.get(rule) ?? 0) + 1);
  }
  new Counter({
    name: "usher_decisions_total",
    help: "Answers, by outcome and by the rule or reservation that did most to settle them",
    labelNames: ["outcome", "rule"],
    registers,
    collect(): void {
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
    help: "How long a dispatch was held before its job started",
    buckets: [0, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60],
    registers,
  });

  return ({ events, now }) => {
    for (const event of events) {
      if (event.type === "decided") countAnswer(event.decision.outcome, event.decision.decidedBy);
      else if (event.type === "stalled") countAnswer(event.outcome, event.ruleId);
      else if (event.type === "started") waits.observe(Math.max(0, now - event.askedAt) / 1000);
      else if (event.type === "released") releases.inc({ cause: event.cause });
    }
  };
}

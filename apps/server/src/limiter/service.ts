import {
  CATEGORIES,
  type Category,
  type GateSettings,
  type LimiterSettings,
  mapCategories,
  privilegedUsers,
  resolveLimits,
} from "@usher/limiter";
import { Counter, Gauge, type Registry } from "prom-client";
import type { Core } from "../core.ts";
import type { Workers } from "../threads/service.ts";
import type { answerTokenScenario } from "./answer-token-scenario.ts";
import { LiveGate } from "./live-gate.ts";
import { addRevision, type LimiterRevision, readLatest, readRevisions, UNSAVED } from "./revisions.ts";

const CHANNEL = "limiter";

/** Lets through whoever still waits when enforcement ends. */
const OPEN: GateSettings = {
  limits: { max: Number.POSITIVE_INFINITY, nominal: Number.POSITIVE_INFINITY, throttle: 1 },
  waitMs: Number.POSITIVE_INFINITY,
};

export interface LimiterService {
  gates: Record<Category, LiveGate>;
  simulations: Workers<{ answerTokenScenario: typeof answerTokenScenario }>;
  /** The users who always get a token; undefined while the policy is not enforced. */
  privileged(): ReadonlySet<string> | undefined;
  latest(): Promise<LimiterRevision>;
  history(limit: number, before?: number): Promise<LimiterRevision[]>;
  /** `check` sees the revision that would be replaced, and throws to refuse. */
  save(settings: LimiterSettings, author: string, check: (current: LimiterRevision) => void): Promise<LimiterRevision>;
  close(): void;
}

export async function startLimiter({ store, threads, metrics, now, stopping }: Core): Promise<LimiterService> {
  const gates = mapCategories(() => new LiveGate(OPEN));
  const simulations: LimiterService["simulations"] = threads.workers("limiter", "long");
  let applied = UNSAVED;
  let privileged: Set<string> | undefined;

  function apply(revision: LimiterRevision): LimiterRevision {
    if (revision.revision > applied.revision && !stopping.aborted) {
      applied = revision;
      const { enforce, admins, policy, waitMs } = revision.settings;
      privileged = enforce ? privilegedUsers(admins) : undefined;
      for (const category of CATEGORIES) {
        gates[category].configure(enforce ? { limits: resolveLimits(policy[category]), waitMs } : OPEN);
      }
    }
    return revision;
  }

  const latest = async (): Promise<LimiterRevision> => apply(await readLatest(store.db));
  const stopListening = store.listen(CHANNEL, async () => void (await latest()));
  await latest();
  stopping.addEventListener("abort", () => {
    for (const gate of Object.values(gates)) gate.configure(OPEN);
  });
  registerMetrics(metrics, gates);

  return {
    gates,
    simulations,
    privileged: () => privileged,
    latest,
    history: (limit, before) => readRevisions(store.db, limit, before),
    async save(settings, author, check) {
      const saved = await store.transaction(CHANNEL, async (trx) => {
        const current = await readLatest(trx);
        check(current);
        if (JSON.stringify(current.settings) === JSON.stringify(settings)) return current;
        await addRevision(trx, current.revision + 1, settings, author, now());
        await store.notify(CHANNEL, "", trx);
        return readLatest(trx);
      });
      return apply(saved);
    },
    close: stopListening,
  };
}

function registerMetrics(metrics: Registry, gates: Record<Category, LiveGate>): void {
  const kinds = [
    [Gauge, "usher_limiter_tokens_in_use", "Limiter tokens in use", "inUse"],
    [Gauge, "usher_limiter_waiting", "Requests that wait for a limiter token", "waiting"],
    [Counter, "usher_limiter_refusals_total", "Requests that were refused a limiter token", "refused"],
  ] as const;
  for (const [Metric, name, help, field] of kinds) {
    new Metric({
      name,
      help,
      labelNames: ["category"],
      registers: [metrics],
      collect(this: Gauge | Counter): void {
        this.reset();
        for (const category of CATEGORIES) this.inc({ category }, gates[category][field]);
      },
    });
  }
}

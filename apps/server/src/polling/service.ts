import { addressOf, PoolMap, type PoolName } from "@usher/engine";
import type { Core } from "../core.ts";
import type { ImportWorkers } from "../imports/service.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { PollClaims } from "./claims.ts";
import { type Polled, Poller } from "./poller.ts";
import { commandFor, pollableManagers, type Target, targetKey, targetsIn } from "./targets.ts";

export interface PollingService {
  /** Apart from those of imports, so that no upload delays a poll. */
  workers: ImportWorkers;
  close(): Promise<void>;
}

interface Needs extends Core {
  policy: Pick<PolicyService, "current" | "onChange">;
  live: Pick<LiveService, "applyPoll" | "forgetPolls" | "view" | "waitingCount" | "schedulers">;
}

const LONGEST_TICK_MS = 500;

/** Polls each server for which a program is configured: every `pollIntervalMs`, and more often while jobs want its seats. */
export async function startPolling({ config, store, threads, log, now, policy, live }: Needs): Promise<PollingService> {
  const claims = new PollClaims(store);
  const workers: ImportWorkers = threads.workers("import", "polls");
  const poller = new Poller({ config, log, now, live, claims, workers });
  let serversOf = new PoolMap<Polled[]>();

  function plan(): void {
    const planned = targetsIn(policy.current().pools).flatMap((target) => {
      const command = commandFor(target, config);
      return command ? { target, command } : [];
    });
    poller.planned = new Map(planned.map((polled) => [targetKey(polled.target), polled]));
    serversOf = new PoolMap();
    for (const polled of planned) {
      for (const pool of polled.target.pools) serversOf.set(pool, [...(serversOf.get(pool) ?? []), polled]);
    }
  }

  /** Whether a job waits in one of its pools, or is admitted there and has yet to start. */
  function isWanted(target: Target): boolean {
    const waitingFor = live.waitingCount();
    const { pools } = live.view().state.engine;
    const address = addressOf(target);
    return target.pools.some((pool) => {
      const ledger = pools.get(pool)?.ledger;
      return waitingFor(pool) > 0 || (ledger?.servers[ledger.serverIndexOf(address) ?? -1]?.reserved ?? 0) > 0;
    });
  }

  function startDuePolls(): void {
    for (const polled of poller.planned.values()) void poller.pollIfDue(polled, () => isWanted(polled.target));
  }

  async function refresh(pools: PoolName[]): Promise<void> {
    const servers = new Set(pools.flatMap((pool) => serversOf.get(pool) ?? []));
    await Promise.all(Array.from(servers, (polled) => poller.pollIfDue(polled, () => true)));
  }

  plan();
  // An SQLite store has no other instance, so a server that this one does not poll is no longer polled, and not stale.
  const claimed = store.dialect === "sqlite" ? await claims.servers() : [];
  const abandoned = claimed.filter((key) => !poller.planned.has(key));
  if (abandoned.length > 0) {
    await live.forgetPolls(abandoned);
    await claims.drop(abandoned);
  }
  if (pollableManagers(config).length === 0) return { workers, close: () => poller.close() };

  const stopListening = [
    policy.onChange((state, before) => {
      if (state.pools !== before.pools) plan();
    }),
    live.schedulers.onDemand(refresh),
  ];
  const timer = setInterval(startDuePolls, Math.min(LONGEST_TICK_MS, config.pollIntervalMs / 4));
  startDuePolls();
  return {
    workers,
    async close(): Promise<void> {
      for (const stop of stopListening) stop();
      clearInterval(timer);
      await poller.close();
    },
  };
}

import type { Core } from "../core.ts";
import type { HistoryService } from "../history/service.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { supplyPolicy } from "../threads/policy-supply.ts";
import type { WorkloadOrigin } from "./documents.ts";
import { holdersNow } from "./held-now.ts";
import { messages } from "./messages.ts";
import { stringifyPools } from "./pool-texts.ts";
import { RecentTraffic } from "./recent-traffic.ts";
import { readDesktops } from "./recorded-desktops.ts";
import { Runs } from "./runs.ts";
import { SAMPLE_WEEK_ID, sampleWeek } from "./sample-week.ts";
import { Scenarios } from "./scenarios.ts";
import type { SimulationWorkers } from "./tasks/index.ts";
import type { Supplies } from "./tasks/stored-inputs.ts";
import { packWorkload } from "./workload-codec.ts";
import { Workloads } from "./workloads.ts";

export interface SimulationDeps extends Core {
  policy: Pick<PolicyService, "current" | "documentsAt" | "onChange" | "hasSamples">;
  history: HistoryService;
  live: Pick<LiveService, "pools" | "heldSeats">;
}

export interface SimulationService {
  /** Separate threads, so that neither a dry run nor a page of results waits for a long replay. */
  workers: Record<"dryRuns" | "replays" | "results", SimulationWorkers>;
  supplies: Supplies;
  workloads: Workloads;
  recentTraffic: RecentTraffic;
  scenarios: Scenarios;
  runs: Runs;
  /** Resolves once the sample week has been added or removed to suit the other samples. */
  samplesSettled(): Promise<void>;
  close(): Promise<void>;
}

export interface SimulationServices extends SimulationDeps {
  simulation: SimulationService;
}

export async function startSimulation(deps: SimulationDeps): Promise<SimulationService> {
  const { policy, live, history, threads, config, log, now } = deps;
  const supplies: Supplies = {
    policy: supplyPolicy({ at: policy.documentsAt }),
    pools: () => stringifyPools(live.pools()),
    holders: async (pools) => holdersNow(live, pools),
    desktops: (period) => readDesktops(history, period),
    workload: (id) => workloads.data(id),
    run: (id) => runs.data(id),
  };
  const workers: SimulationService["workers"] = {
    dryRuns: threads.workers("simulation", "typing", supplies),
    replays: threads.workers("simulation", "long", supplies),
    results: threads.workers("simulation", "short", supplies),
  };
  const workloads = new Workloads(deps);
  const runs = new Runs(deps, workers.replays);

  async function followSamples(): Promise<void> {
    const isKept = await workloads.has(SAMPLE_WEEK_ID);
    if (isKept === policy.hasSamples()) return;
    if (isKept) return workloads.removeUnlessUsed(SAMPLE_WEEK_ID);
    const origin: WorkloadOrigin = { name: messages.en.ownNames.sample, source: "sample", createdBy: "Usher" };
    await workloads.add(origin, await packWorkload(sampleWeek(now(), config.timeZone)), "en", SAMPLE_WEEK_ID);
  }

  let following = Promise.resolve();
  function follow(): void {
    following = following.then(followSamples).catch((err) => log.warn({ err }, "could not update the sample week"));
  }
  const stopFollowing = policy.onChange((state, before) => state.pools !== before.pools && follow());
  follow();
  await following;

  return {
    workers,
    supplies,
    workloads,
    recentTraffic: new RecentTraffic(deps, workloads),
    scenarios: new Scenarios(deps),
    runs,
    samplesSettled: () => following,
    async close() {
      stopFollowing();
      await Promise.all([following, runs.close()]);
    },
  };
}

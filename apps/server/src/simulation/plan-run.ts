import type { Locale, Pool } from "@usher/engine";
import { emptied, scenarioListErrors } from "@usher/simulator";
import { invalidInput } from "../http/input.ts";
import type { RunSettings } from "./documents.ts";
import { stringifyPools } from "./pool-texts.ts";
import { desktopsVersion } from "./recorded-desktops.ts";
import type { SimulationServices } from "./service.ts";
import type { RunJob } from "./tasks/open-run.ts";

/** Ties a run's settings to the policy, the inventory and the recorded desktops as they are now. */
export async function planRun(
  { policy, live, history, simulation, config }: SimulationServices,
  settings: RunSettings,
  locale: Locale,
): Promise<RunJob> {
  const state = policy.current();
  const errors = settings.edits ? scenarioListErrors({ edits: settings.edits }, state, locale) : [];
  if (errors.length > 0) throw invalidInput(errors, locale);
  const { timeZone, overtakeMs } = config;
  const pools = await stringifyPools(live.pools(), (pool) => emptied([pool])[0] as Pool);
  const workload = await simulation.workloads.get(settings.workloadId, locale);
  const { start, requests, spanMs, estimatedDurations, missingFacts, coverage } = workload;
  return {
    plan: { settings, revision: state.revision, timeZone, overtakeMs },
    pools,
    profile: { start, requests, spanMs, estimatedDurations, missingFacts, coverage },
    desktopsVersion: await desktopsVersion(history, workload),
    locale,
  };
}

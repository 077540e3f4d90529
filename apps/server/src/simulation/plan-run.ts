import type { Locale, Pool } from "@usher/engine";
import { emptied, scenarioListErrors } from "@usher/simulator";
import { invalidInput } from "../http/input.ts";
import type { RunSettings } from "./documents.ts";
import { stringifyPools } from "./pool-texts.ts";
import type { RunRequest } from "./runs.ts";
import type { SimulationDeps } from "./service.ts";

/** Ties a run's settings to the policy and the inventory as they are now. */
export async function planRun(
  { policy, live, config }: SimulationDeps,
  settings: RunSettings,
  locale: Locale,
): Promise<RunRequest> {
  const state = policy.current();
  const errors = settings.edits ? scenarioListErrors({ edits: settings.edits }, state, locale) : [];
  if (errors.length > 0) throw invalidInput(errors, locale);
  const { timeZone, overtakeMs } = config;
  const pools = await stringifyPools(live.pools(), (pool) => emptied([pool])[0] as Pool);
  return { plan: { settings, revision: state.revision, timeZone, overtakeMs }, pools, locale };
}

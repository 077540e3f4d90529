import { offsetSchema, type PolicySet, type Pool, timeZoneSchema } from "@usher/engine";
import { readTimeZone } from "@usher/server/config";
import {
  type Conditions,
  emptied,
  maxRetriesSchema,
  type PolicyChoice,
  type ReplayPolicy,
  type ScenarioSettings,
  scenarioListErrors,
  scenarioPolicy,
  type Workload,
} from "@usher/simulator";
import type { HistoryFlags } from "../input/history-flags.ts";
import { readPools, readRules } from "../input/read-rules.ts";
import { errorList } from "../output/print.ts";
import { readDemand } from "./read-demand.ts";
import { flagValue, readOutageFlags } from "./read-flags.ts";

export interface InputFlags extends HistoryFlags {
  rules?: string;
  pools?: string;
  outage?: string[];
  maxRetries?: string;
  waiting?: boolean;
  /** In seconds. */
  overtake?: string;
}

export interface Inputs {
  workload: Workload;
  policy: PolicySet;
  /** The pools of --pools or --rules, with the seats that they show in use. */
  inventory: readonly Pool[] | undefined;
  conditions: Conditions;
  explain: ScenarioSettings["explain"];
}

/** The documents to replay; an error, which names `file`, if their named lists are missing or unsuitable. */
export function checkedPolicy(file: string, choice: PolicyChoice, base: Partial<ReplayPolicy> = {}): ReplayPolicy {
  const errors = scenarioListErrors(choice, base, "en");
  if (errors.length > 0) throw new Error(errorList(`${file} cannot be replayed.`, errors));
  return scenarioPolicy(choice, base);
}

/** A scenario or a history, and what to replay it on. What a flag names takes the place of the same part of a scenario. */
export async function readInputs(files: string | string[], flags: InputFlags): Promise<Inputs> {
  const paths = [files].flat();
  const given: Partial<PolicySet> = flags.rules === undefined ? {} : await readRules(flags.rules);
  const inventory = flags.pools === undefined ? given.pools : await readPools(flags.pools);
  const { workload, settings } = await readDemand(paths, flags, inventory);

  const pools = inventory && settings.startEmpty ? emptied(inventory) : (inventory ?? settings.pools);
  if (pools === undefined) throw new Error("There are no pools to replay on. Name a file with --pools.");
  const { rules = settings.rules, reservations = settings.reservations, lists = settings.lists, checks = [] } = given;
  const policy = checkedPolicy(flags.rules ?? paths.join(", "), { ...settings, rules, reservations, lists, pools });

  const start = Date.parse(workload.profile.start);
  const { overtake, timeZone = settings.timeZone ?? readTimeZone(process.env.TZ) } = flags;
  const conditions: Conditions = {
    start,
    events: [...settings.events, ...readOutageFlags(flags.outage ?? [], start, policy.pools)],
    maxRetries: flagValue("--max-retries", maxRetriesSchema, Number(flags.maxRetries ?? settings.maxRetries)),
    timeZone: flagValue("--time-zone", timeZoneSchema, timeZone),
    waiting: flags.waiting ?? settings.waiting,
    overtakeMs:
      overtake === undefined ? settings.overtakeMs : flagValue("--overtake", offsetSchema, Number(overtake)) * 1000,
  };
  return { workload, policy: { ...policy, checks }, inventory, conditions, explain: settings.explain };
}

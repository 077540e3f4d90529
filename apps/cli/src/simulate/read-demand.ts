import type { Pool } from "@usher/engine";
import { Problem, readScenario } from "@usher/server/offline";
import { type ScenarioSettings, scenarioSchema, toWorkload, type Workload } from "@usher/simulator";
import type { HistoryFlags } from "../input/history-flags.ts";
import { readFiles, unpackInputs } from "../input/read-files.ts";
import { readHistory } from "../input/read-history.ts";
import { decode, type Input, readInput } from "../input/read-input.ts";
import { errorList } from "../output/print.ts";
import { printWarnings } from "../output/warnings.ts";

interface Demand {
  workload: Workload;
  settings: ScenarioSettings;
}

/** The report says these itself, with the rules at hand. */
const SAID_BY_REPORT = new Set(["EstimatedDurations", "MissingFacts", "UntestedRules"]);

/** One scenario, or the files of one history. */
export async function readDemand(
  paths: readonly string[],
  flags: HistoryFlags,
  pools: readonly Pool[] | undefined,
): Promise<Demand> {
  const only = paths.length === 1 ? await readInput(paths[0] as string) : undefined;
  if (only && (/\.json$/i.test(only.name) || /^\s*\{/.test(decode(only.bytes.subarray(0, 1024)))))
    return scenarioIn(only);
  const files = only ? unpackInputs([only], flags.encoding) : await readFiles(paths, flags.encoding);
  const history = readHistory(files, flags, pools);
  printWarnings(history.warnings.filter(({ code }) => !SAID_BY_REPORT.has(code)));
  const settings = scenarioSchema.parse({ start: history.start, startEmpty: true, waiting: true, requests: [] });
  return { workload: toWorkload(history), settings };
}

function scenarioIn({ name, bytes }: Input): Demand {
  try {
    const { settings, table } = readScenario(bytes, "en");
    const { start = new Date().toISOString(), estimatedDurations = 0, missingFacts = [], coverage } = settings;
    const history = { start, requests: [], estimatedDurations, missingFacts, coverage };
    return { workload: toWorkload(history, table), settings: { ...settings, start } };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Error(
      errorList(`${name} is not a valid scenario.`, error.members?.errors ?? [{ path: "", message: error.message }]),
    );
  }
}

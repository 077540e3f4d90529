import { type FieldError, type Pool, poolsSchema, validate } from "@usher/engine";
import { Problem } from "@usher/server/http/problem.ts";
import { readRuleFile } from "@usher/server/policy/files/read-rule-file.ts";
import type { RuleFile } from "@usher/server/policy/files/rule-file.ts";
import { readScenario } from "@usher/server/simulation/read-scenario.ts";
import { type ScenarioSettings, scenarioSchema, toWorkload, type Workload } from "@usher/simulator";
import { z } from "zod";
import type { HistoryFlags } from "../import/history-flags.ts";
import { printWarnings } from "../import/print.ts";
import { readHistory } from "../import/read-history.ts";
import { printable } from "../output/table.ts";
import { invalidFile, readSource, type SourceFile } from "../policy/source-file.ts";

export interface Demand {
  workload: Workload;
  settings: ScenarioSettings;
}

/** A rule file has no `warnings`; what `usher import --json` prints does. */
const IMPORTED_INVENTORY = /^\s*\{.*"warnings"\s*:\s*\[/s;
const importedInventorySchema = z.object({ pools: poolsSchema });

/** The report says these itself, with the rules at hand. */
const SAID_BY_REPORT = new Set(["EstimatedDurations", "MissingFacts", "UntestedRules"]);

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export function invalid(heading: string, errors: readonly FieldError[]): Error {
  const lines = errors.map(({ path, message }) => `  ${path && `${path}: `}${message}`);
  return new Error([heading, ...lines].map(printable).join("\n"));
}

function asRuleFile(source: SourceFile): RuleFile {
  const read = readRuleFile(source.bytes, "en");
  if (!read.ok) throw invalidFile(source, read.errors);
  return read.file;
}

export async function readRules(path: string): Promise<RuleFile> {
  return asRuleFile(await readSource(path));
}

export async function readPools(path: string): Promise<readonly Pool[]> {
  const source = await readSource(path);
  const text = decode(source.bytes);
  if (IMPORTED_INVENTORY.test(text)) {
    const checked = validate(importedInventorySchema, JSON.parse(text));
    if (!checked.ok) throw invalid(`${source.name} is not a valid inventory.`, checked.errors);
    return checked.value.pools;
  }
  const { pools } = asRuleFile(source);
  if (pools === undefined) throw new Error(`${source.name} has no pools.`);
  return pools;
}

export async function readDemand(
  path: string,
  flags: HistoryFlags,
  pools: readonly Pool[] | undefined,
): Promise<Demand> {
  const source = await readSource(path);
  const isJson = /\.json$/i.test(path) || /^\s*\{/.test(decode(source.bytes.subarray(0, 1024)));
  if (isJson) return scenarioIn(source);
  const history = readHistory(decode(source.bytes), flags, pools);
  printWarnings(history.warnings.filter(({ code }) => !SAID_BY_REPORT.has(code)));
  const settings = scenarioSchema.parse({ start: history.start, startEmpty: true, requests: [] });
  return { workload: toWorkload(history), settings };
}

function scenarioIn({ name, bytes }: SourceFile): Demand {
  try {
    const { settings, table } = readScenario(bytes, "en");
    const { start = new Date().toISOString(), estimatedDurations = 0, missingFacts = [] } = settings;
    const history = { start, requests: [], estimatedDurations, missingFacts };
    return { workload: toWorkload(history, table), settings: { ...settings, start } };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw invalid(`${name} is not a valid scenario.`, error.members?.errors ?? [{ path: "", message: error.message }]);
  }
}

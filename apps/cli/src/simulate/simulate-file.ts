import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import { type Pool, timeZoneSchema } from "@usher/engine";
import { readTimeZone } from "@usher/server/config.ts";
import { answerJson } from "@usher/server/simulation/answer-json.ts";
import { csvHeader, csvRows } from "@usher/server/simulation/row-export.ts";
import {
  type Conditions,
  chosenRows,
  describeComparison,
  emptied,
  explainErrors,
  maxRetriesSchema,
  type RequestTable,
  rowAt,
  ruleBookOf,
  type Study,
  setupFor,
  study,
  summarise,
} from "@usher/simulator";
import type { SimulateFlags } from "../commands/simulate.ts";
import { readPools, readRules } from "../input/read-rules.ts";
import { errorList, printPieces } from "../output/print.ts";
import { progressBar } from "../output/progress.ts";
import { caveatsOf, formatReport } from "./format-report.ts";
import { readDemand } from "./read-demand.ts";
import { flagValue, outageEvents } from "./read-flags.ts";

const ROWS_IN_PIECE = 5000;

/** What a flag names takes the place of the same part of a scenario. */
export async function simulateFile(file: string, flags: SimulateFlags): Promise<void> {
  const given = flags.rules === undefined ? undefined : await readRules(flags.rules);
  const proposed = flags.compare === undefined ? undefined : await readRules(flags.compare);
  const inventory = flags.pools === undefined ? given?.pools : await readPools(flags.pools);
  const { workload, settings } = await readDemand(file, flags, inventory);

  const pools = inventory && settings.startEmpty ? emptied(inventory) : (inventory ?? settings.pools);
  if (pools === undefined) throw new Error("There are no pools to replay on. Name a file with --pools.");
  if (proposed?.pools && !isDeepStrictEqual(emptied(proposed.pools), emptied(pools))) {
    console.error(`warning: the pools of ${flags.compare} are not used: both sides run on the same servers.`);
  }
  const { rules = settings.rules, reservations = settings.reservations } = given ?? {};
  const saved = ruleBookOf({ rules, reservations, draft: settings.draft }, { rules: [], reservations: [] });
  const draft = proposed && {
    rules: proposed.rules ?? saved.rules,
    reservations: proposed.reservations ?? saved.reservations,
  };

  const start = Date.parse(workload.profile.start);
  const conditions: Conditions = {
    pools,
    start,
    events: [...settings.events, ...outageEvents(flags.outage ?? [], start, pools)],
    maxRetries: flagValue("--max-retries", maxRetriesSchema, Number(flags.maxRetries ?? settings.maxRetries)),
    timeZone: flagValue(
      "--time-zone",
      timeZoneSchema,
      flags.timeZone ?? settings.timeZone ?? readTimeZone(process.env.TZ),
    ),
  };
  const explain = flags.json ? settings.explain : undefined;
  const errors = explain ? explainErrors(explain, workload.table.count, setupFor(saved, conditions), "en") : [];
  if (errors.length > 0) throw new Error(errorList(`${file} is not a valid scenario.`, errors));

  const bar = progressBar("Replaying");
  const made = study(workload, { saved, draft }, conditions, { explain: chosenRows(explain), onProgress: bar.update });
  bar.clear();

  for (const caveat of caveatsOf(made.report)) console.error(`warning: ${caveat}`);
  if (flags.csv !== undefined) await pipeline(csvOf(made, workload.table, start), createWriteStream(flags.csv));
  if (!flags.json) return console.log(formatReport(made.report, conditions.timeZone));
  await printPieces(jsonOf(made, workload.table, pools));
}

function* csvOf({ saved, draft }: Study, table: RequestTable, start: number): Generator<string> {
  const source = { table, saved: saved.results, draft: draft?.results };
  yield csvHeader(draft !== undefined);
  for (let first = 0; first < table.count; first += ROWS_IN_PIECE) {
    const length = Math.min(ROWS_IN_PIECE, table.count - first);
    yield csvRows(
      Array.from({ length }, (_, offset) => rowAt(source, first + offset)),
      start,
    );
  }
}

/** The answer of `POST /simulate`; for a comparison, one for each side. */
function* jsonOf({ saved, draft, report }: Study, table: RequestTable, pools: readonly Pool[]): Generator<string> {
  const summary = summarise(table, pools, saved);
  if (!draft || !report.comparison) return yield* answerJson(saved, summary);
  const draftSummary = summarise(table, pools, draft);
  const line = describeComparison(report.comparison, summary, draftSummary);
  yield `{"comparison":${JSON.stringify({ line, ...report.comparison })},"saved":`;
  yield* answerJson(saved, summary);
  yield ',"draft":';
  yield* answerJson(draft, draftSummary);
  yield "}";
}

import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import { usedSeats } from "@usher/engine";
import { answerJson, csvHeader, csvRows } from "@usher/server/offline";
import {
  chosenRows,
  describeCaveats,
  describeComparison,
  emptied,
  explainErrors,
  layDesktops,
  type ReplayedWorkload,
  type ReplayPolicy,
  replayWorkload,
  rowAt,
  setupFor,
  summarise,
  tabulate,
} from "@usher/simulator";
import { readRules } from "../input/read-rules.ts";
import { errorList, printable, printPieces } from "../output/print.ts";
import { progressBar } from "../output/progress.ts";
import { formatReport } from "./format-report.ts";
import { checkedPolicy, type InputFlags, readInputs } from "./read-inputs.ts";

export interface SimulateFlags extends InputFlags {
  compare?: string;
  json?: boolean;
  csv?: string;
}

const ROWS_IN_PIECE = 5000;

async function readDraft(file: string, saved: ReplayPolicy): Promise<ReplayPolicy> {
  const { pools, ...proposed } = await readRules(file);
  if (pools && !isDeepStrictEqual(emptied(pools), emptied(saved.pools))) {
    console.error(`warning: the pools of ${file} are not used: both sides run on the same servers.`);
  }
  return checkedPolicy(file, proposed, saved);
}

export async function simulateFiles(files: string[], flags: SimulateFlags): Promise<void> {
  const { policy: saved, conditions, ...inputs } = await readInputs(files, flags);
  // Without a server there are no polls, but seats in use that the replay starts without are desktops that it lacks.
  const emptiedPools = saved.pools.some(({ servers }) => servers.some(usedSeats)) ? [] : (inputs.inventory ?? []);
  const workload = await layDesktops(inputs.workload, emptiedPools, async () => ({
    checkouts: tabulate([]),
    watched: [],
    mostSeen: [],
  }));
  const draft = flags.compare === undefined ? undefined : await readDraft(flags.compare, saved);
  const explain = flags.json ? inputs.explain : undefined;
  const errors = explain ? explainErrors(explain, workload.table.count, setupFor(saved, conditions), "en") : [];
  if (errors.length > 0) throw new Error(errorList(`${files[0]} is not a valid scenario.`, errors));

  const bar = progressBar("Replaying");
  const made = replayWorkload(workload, { saved, draft }, conditions, {
    explain: chosenRows(explain),
    keepUsage: !flags.json,
    onProgress: bar.update,
  });
  bar.clear();

  for (const caveat of describeCaveats(made.report)) console.error(`warning: ${printable(caveat)}`);
  if (flags.csv !== undefined) await pipeline(csvPieces(made, conditions.start), createWriteStream(flags.csv));
  if (!flags.json) return console.log(formatReport(made.report, conditions.timeZone));
  await printPieces(jsonPieces(made, Boolean(explain)));
}

function* csvPieces(source: ReplayedWorkload, start: number): Generator<string> {
  const { table } = source.saved;
  yield csvHeader(source.draft !== undefined);
  for (let first = 0; first < table.count; first += ROWS_IN_PIECE) {
    const length = Math.min(ROWS_IN_PIECE, table.count - first);
    yield csvRows(
      Array.from({ length }, (_, offset) => rowAt(source, first + offset)),
      start,
    );
  }
}

/** The answer of `POST /simulate`; for a comparison, one for each side. */
function* jsonPieces({ saved, draft, report }: ReplayedWorkload, isExplaining: boolean): Generator<string> {
  const summary = summarise(saved.table, saved.pools, saved);
  if (!draft) return yield* answerJson(saved, summary, isExplaining);
  const draftSummary = summarise(draft.table, draft.pools, draft);
  const line = describeComparison(report);
  yield `{"comparison":${JSON.stringify({ line, ...report.comparison, triedInEffect: report.triedInEffect })},"saved":`;
  yield* answerJson(saved, summary, isExplaining);
  yield ',"draft":';
  yield* answerJson(draft, draftSummary, isExplaining);
  yield "}";
}

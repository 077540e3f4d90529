import { catalogWording, PoolMap, poolLabel } from "@usher/engine";
import {
  CHANGES,
  type Comparison,
  describeComparison,
  describeRefusal,
  MEASURES,
  type Report,
  type RuleReport,
  type SideReport,
  simulatorWording,
} from "@usher/simulator";
import { counted, printable } from "../output/print.ts";
import { type Cell, formatTable } from "../output/table.ts";

const MOST_ROWS = 40;
const MOST_NAMED = 10;
const words = simulatorWording.en;

const figure = (value: number): string => value.toLocaleString("en");

function list(names: string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${figure(names.length - MOST_NAMED)} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + more;
}

function table(header: string[], rows: Cell[][], total = rows.length): string[] {
  const more = total > MOST_ROWS ? `\n… and ${figure(total - MOST_ROWS)} more` : "";
  return total === 0 ? [] : [formatTable(header, rows.slice(0, MOST_ROWS)) + more];
}

/** What the reader must know before trusting the figures. */
export function caveatsOf({ workload, saved, draft = saved }: Report): string[] {
  const { requests, estimatedDurations, missingFacts } = workload;
  const unknown = saved.outcomes.UnknownPool;
  const untested = draft.rules.filter(({ lacks }) => lacks.length > 0).map(({ id }) => id);
  const lacking = list(missingFacts.map((fact) => catalogWording.en.facts[fact]));
  const caveats = [
    unknown > 0 &&
      `${figure(unknown)} of ${figure(requests)} requests ask for pools that are not in the inventory: ${list(saved.unknownPools.map(poolLabel))}.`,
    estimatedDurations > 0 &&
      `Durations are estimated for ${figure(estimatedDurations)} of ${figure(requests)} requests.`,
    lacking !== "" && `The source lacks ${lacking}, which leaves ${list(untested) || "no rule"} untested.`,
  ];
  return caveats.filter((caveat) => caveat !== false).map(printable);
}

/** Tables for people. With a draft, the details are the draft's. */
export function formatReport(report: Report, timeZone: string): string {
  const { workload, saved, draft, comparison } = report;
  const side = draft ?? saved;
  const sides = draft ? [saved, draft] : [saved];
  const measures = MEASURES.map(({ name, read, isDuration }) => [
    words.measures[name] + (isDuration ? ", s" : ""),
    ...sides.map((each) => read(each) / (isDuration ? 1000 : 1)),
  ]);
  const admitted = ["Admitted", ...sides.map(({ outcomes }) => outcomes.Admitted)];
  const refusals = side.refusals.map((refusal) => [refusal.outcome, describeRefusal(refusal), refusal.count]);
  return [
    `${counted(workload.requests, "request")} from ${workload.start}, with rules in ${timeZone} time`,
    ...(draft && comparison ? [printable(describeComparison(comparison, saved, draft))] : []),
    formatTable(draft ? ["", "Before", "After"] : ["", "Total"], [admitted, ...measures]),
    ...(comparison ? [...changeTable(comparison), "After the change:"] : []),
    ...serverTable(report, side),
    ...table(["Refusal", "Cause", "Requests"], refusals),
    ...table(["Rule", "Matched", "Decided", ""], side.rules.toSorted((a, b) => b.matched - a.matched).map(ruleRow)),
  ].join("\n\n");
}

function changeTable({ changes, groups, groupCount }: Comparison): string[] {
  const columns = CHANGES.filter((change) => changes[change] > 0);
  const rows = groups.map((group) => [group.user, poolLabel(group), ...columns.map((change) => group.changes[change])]);
  return table(["User", "Feature", ...columns.map((change) => words.changes[change])], rows, groupCount);
}

function serverTable({ pools }: Report, { servers }: SideReport): string[] {
  const demand = new PoolMap<number>();
  for (const pool of pools) demand.set(pool, pool.requests);
  const rows = servers
    .filter((server) => demand.get(server))
    .sort((a, b) => (demand.get(b) as number) - (demand.get(a) as number))
    .map((each) => [poolLabel(each), each.server, each.total, each.peak, each.jobs, each.seatHours, each.cost]);
  return table(["Pool", "Server", "Seats", "Peak", "Jobs", "Seat-hours", "Cost"], rows);
}

function ruleRow({ id, kind, matched, decided, idle, lacks }: RuleReport): Cell[] {
  const notes = [
    kind === "reservation" && kind,
    idle === "disabled" && idle,
    idle === "notInEffect" && "not in effect",
    lacks.length > 0 && "untested",
    !idle && lacks.length === 0 && matched === 0 && "never matched",
  ];
  return [id, matched, decided, notes.filter(Boolean).join(", ")];
}

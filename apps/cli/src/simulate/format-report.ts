import { PoolMap, poolLabel } from "@usher/engine";
import {
  CHANGES,
  type ChangeGroup,
  type Comparison,
  describeComparison,
  describeIdleCause,
  describeRecordedWaits,
  describeRefusal,
  formatDuration,
  MEASURES,
  netLoss,
  type Report,
  type RuleReport,
  type SideReport,
  simulatorWording,
  type WaitGroup,
} from "@usher/simulator";
import { counted, printable } from "../output/print.ts";
import { type Cell, formatTable } from "../output/table.ts";

const MOST_ROWS = 40;
const HOUR_MS = 3_600_000;
const MOST_GROUPS = 10;
const words = simulatorWording.en;

const figure = (value: number): string => value.toLocaleString("en");

function table(header: string[], rows: Cell[][], most = MOST_ROWS): string[] {
  const more = rows.length > most ? `\n… and ${figure(rows.length - most)} more` : "";
  return rows.length === 0 ? [] : [formatTable(header, rows.slice(0, most)) + more];
}

export interface Table {
  header: string[];
  rows: Cell[][];
}

/** Waits, refusals and cost; with a draft, before and after. */
export function measureTable({ saved, draft }: Report): Table {
  const sides = draft ? [saved, draft] : [saved];
  const measures = MEASURES.map(({ name, read, isDuration }) => [
    words.measures[name],
    ...sides.map((side) => (isDuration ? formatDuration(read(side)) : read(side))),
  ]);
  const admitted = ["Admitted", ...sides.map(({ outcomes }) => outcomes.Admitted)];
  return { header: draft ? ["", "Before", "After"] : ["", "Total"], rows: [...measures, admitted] };
}

/** Who loses and who gains, by user and then by project, the most affected first. Empty tables are left out. */
export function gainAndLossTables({ changes, byUser, byProject }: Comparison): Table[] {
  const columns = CHANGES.filter((change) => changes[change] > 0);
  const tabulate = (title: string, groups: ChangeGroup[]): Table => ({
    header: [title, "Mean wait before", "After", ...columns.map((change) => words.changes[change])],
    rows: groups.map((group) => [
      group.name,
      formatDuration(group.savedMeanWaitMs),
      formatDuration(group.draftMeanWaitMs),
      ...columns.map((change) => group.changes[change]),
    ]),
  });
  return Object.entries({ Users: byUser, Projects: byProject.filter(({ name }) => name !== "") })
    .flatMap(([who, groups]) => [
      tabulate(
        `${who} that lose`,
        groups.filter((group) => netLoss(group) > 0),
      ),
      tabulate(`${who} that gain`, groups.filter((group) => netLoss(group) < 0).reverse()),
    ])
    .filter(({ rows }) => rows.length > 0);
}

function waitTable(title: string, groups: WaitGroup[]): Table {
  return {
    header: [title, "Requests", "Waited", "Mean", "95th percentile", "Worst", "Never served"],
    rows: groups
      .filter(({ name }) => name !== "")
      .map(({ name, requests, queued, meanWaitMs, p95WaitMs, maxWaitMs, unserved }) => [
        name,
        requests,
        queued,
        ...[meanWaitMs, p95WaitMs, maxWaitMs].map((ms) => formatDuration(ms)),
        unserved,
      ]),
  };
}

/** Tables for people. With a draft, the details are the draft's. */
export function formatReport(report: Report, timeZone: string): string {
  const { workload, saved, draft, comparison } = report;
  const side = draft ?? saved;
  const measures = measureTable(report);
  const groups = comparison
    ? gainAndLossTables(comparison)
    : [waitTable("User", saved.waitsByUser), waitTable("Project", saved.waitsByProject)];
  const refusals = side.refusals.map((refusal) => [refusal.outcome, describeRefusal(refusal), refusal.count]);
  return [
    `${counted(workload.requests, "request")} from ${workload.start}, with rules in ${timeZone} time`,
    ...(comparison ? [printable(describeComparison(report))] : []),
    formatTable(measures.header, measures.rows),
    ...(saved.recordedWaits ? [describeRecordedWaits(saved.recordedWaits)] : []),
    ...groups.flatMap(({ header, rows }) => table(header, rows, MOST_GROUPS)),
    ...(comparison ? ["After the change:"] : []),
    ...queueTables(side),
    ...serverTable(report, side),
    ...table(["Refusal", "Cause", "Requests"], refusals),
    ...table(["Rule", "Matched", "Decided", ""], side.rules.toSorted((a, b) => b.matched - a.matched).map(ruleRow)),
  ].join("\n\n");
}

function queueTables({ waitCauses, queues, idle }: SideReport): string[] {
  const causes = waitCauses.map((each) => [
    describeRefusal(each),
    each.count,
    formatDuration(each.waitedMs / each.count),
  ]);
  const lengths = queues.filter(({ longest }) => longest > 0).sort((a, b) => b.longest - a.longest);
  const idleSeats = idle.map((each) => [poolLabel(each), describeIdleCause(each), each.seatMs / HOUR_MS]);
  return [
    ...table(["Why jobs had to wait", "Requests", "Mean wait"], causes),
    ...table(
      ["Queue", "Most jobs waiting"],
      lengths.map((queue) => [poolLabel(queue), queue.longest]),
    ),
    ...table(["Idle while jobs waited", "Cause", "Seat-hours"], idleSeats),
  ];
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

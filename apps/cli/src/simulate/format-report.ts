import { countOf, HOUR_MS, PoolMap, poolLabel } from "@usher/engine";
import {
  CHANGES,
  type Comparison,
  describeComparison,
  describeIdleCause,
  describeRecordedWaits,
  describeRefusal,
  formatWait,
  type GroupChange,
  MEASURES,
  type Measure,
  netLoss,
  type Report,
  type RuleReport,
  type SideReport,
  seatlessOnBothSides,
  simulatorWording,
  type Totals,
  WAIT_MEASURES,
  type WaitGroup,
} from "@usher/simulator";
import { printable } from "../output/print.ts";
import { type Cell, formatTable } from "../output/table.ts";

const MOST_ROWS = 40;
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

function measureCell({ read, isDuration }: Measure, totals: Pick<Totals, "figures" | "jobs">): Cell {
  const value = read(totals);
  return isDuration || value === null ? formatWait(value) : value;
}

/** Waits, refusals, cost and desktops; with a draft, before and after. */
export function measureTable({ saved, draft }: Report): Table {
  const sides = draft ? [saved, draft] : [saved];
  const rows = MEASURES.map((each) => [words.measures[each.name], ...sides.map((side) => measureCell(each, side))]);
  rows.push(["Admitted", ...sides.map(({ jobs }) => jobs.started)]);
  if (saved.outside.requests > 0) {
    rows.push(["Desktop checkouts", ...sides.map(({ outside }) => outside.requests)]);
    rows.push([words.foundNoSeat, ...sides.map(({ outside }) => outside.foundNoSeat)]);
  }
  return { header: draft ? ["", "Before", "After"] : ["", "Total"], rows };
}

/** Who would have found no seat at a desktop, and when; with a draft, before and after. */
function seatlessTable({ workload, saved, draft }: Report): Table {
  const time = (atMs: number): string => `${new Date(Date.parse(workload.start) + atMs).toISOString().slice(0, 16)}Z`;
  return {
    header: [
      "Desktop user",
      "Checkouts",
      ...(draft ? ["No seat before", "After"] : ["Found no seat"]),
      "First",
      "Last",
    ],
    rows: seatlessOnBothSides(saved.seatlessUsers, draft?.seatlessUsers).map((user) => [
      user.name,
      user.requests,
      ...(draft ? [user.saved, user.draft] : [user.saved]),
      time(user.firstAtMs),
      time(user.lastAtMs),
    ]),
  };
}

/** Who waits, or with a draft who loses and gains; then who finds no seat. Empty tables are left out. */
export function peopleTables(report: Report): Table[] {
  const { saved, comparison } = report;
  const jobs = comparison
    ? gainAndLossTables(comparison)
    : [waitTable("User", saved.waitsByUser), waitTable("Project", saved.waitsByProject)];
  return [...jobs, seatlessTable(report)].filter(({ rows }) => rows.length > 0);
}

/** Who loses and who gains, by user and then by project, the most affected first. Empty tables are left out. */
function gainAndLossTables({ changes, byUser, byProject }: Comparison): Table[] {
  const columns = CHANGES.filter((change) => changes[change] > 0);
  const tabulate = (title: string, groups: GroupChange[]): Table => ({
    header: [title, "Mean wait before", "After", ...columns.map((change) => words.changes[change])],
    rows: groups.map((group) => [
      group.name,
      formatWait(group.savedMeanWaitMs),
      formatWait(group.draftMeanWaitMs),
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
    header: [title, "Jobs", "Waited", "Mean", "95th percentile", "Worst", "Never served"],
    rows: groups
      .filter(({ name }) => name !== "")
      .map((group) => [
        group.name,
        group.jobs.asked,
        group.jobs.waited,
        ...WAIT_MEASURES.map((measure) => measureCell(measure, group)),
        group.jobs.unserved,
      ]),
  };
}

/** Tables for people. With a draft, the details are the draft's. */
export function formatReport(report: Report, timeZone: string): string {
  const { workload, saved, draft, comparison } = report;
  const side = draft ?? saved;
  const measures = measureTable(report);
  const pools = waitTable(
    "Waits in",
    side.pools.filter(({ jobs }) => jobs.asked > 0).map((pool) => ({ ...pool, name: poolLabel(pool) })),
  );
  const refusals = side.refusals.map((refusal) => [refusal.outcome, describeRefusal(refusal), refusal.count]);
  return [
    `${countOf(workload.requests, "request")} from ${workload.start}, with rules in ${timeZone} time`,
    ...(comparison ? [printable(describeComparison(report))] : []),
    formatTable(measures.header, measures.rows),
    ...(saved.recordedWaits ? [describeRecordedWaits(saved.recordedWaits)] : []),
    ...peopleTables(report).flatMap(({ header, rows }) => table(header, rows, MOST_GROUPS)),
    ...(comparison ? ["After the change:"] : []),
    ...(side.pools.length > 1 ? table(pools.header, pools.rows) : []),
    ...queueTables(side),
    ...serverTable(report, side),
    ...table(["Refusal", "Cause", "Jobs"], refusals),
    ...table(["Rule", "Matched", "Decided", ""], side.rules.toSorted((a, b) => b.matched - a.matched).map(ruleRow)),
  ].join("\n\n");
}

function queueTables({ waitCauses, queues, idle }: SideReport): string[] {
  const causes = waitCauses.map((each) => [
    describeRefusal(each),
    each.count,
    formatWait(each.count > each.neverStarted ? each.waitedMs / (each.count - each.neverStarted) : null),
    each.neverStarted,
  ]);
  const lengths = queues.filter(({ longest }) => longest > 0).sort((a, b) => b.longest - a.longest);
  const idleSeats = idle.map((each) => [poolLabel(each), describeIdleCause(each), each.seatMs / HOUR_MS]);
  return [
    ...table(["Why jobs had to wait", "Jobs", "Mean wait", "Never served"], causes),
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
    .filter((server) => demand.get(server) !== undefined)
    .sort((a, b) => (demand.get(b) as number) - (demand.get(a) as number))
    .map((each) => [poolLabel(each), each.server, each.total ?? "", each.peak, each.jobs, each.seatHours, each.cost]);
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

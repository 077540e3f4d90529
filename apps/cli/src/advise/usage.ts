import {
  chooseDays,
  daySchema,
  type Grouping,
  type PoolUsageRow,
  replayUsage,
  type UsageReport,
  usageCsv,
} from "@usher/advice";
import { formatDuration, replay, setupFor } from "@usher/simulator";
import { connect } from "../api-client.ts";
import { printable } from "../output/print.ts";
import { progressBar } from "../output/progress.ts";
import { type Cell, formatTable } from "../output/table.ts";
import { flagValue } from "../simulate/read-flags.ts";
import type { UsageFlags } from "./flags.ts";
import { readBasis } from "./read-basis.ts";

async function reportReplay(file: string, flags: UsageFlags): Promise<UsageReport> {
  const days = chooseDays(flagValue("--from", daySchema, flags.from), flagValue("--to", daySchema, flags.to));
  if ((days.from ?? -Infinity) > (days.to ?? Infinity)) throw new Error("--to must not come before --from.");
  const { workload, set, conditions } = await readBasis(file, flags);
  const { table } = workload;
  const bar = progressBar("Replaying");
  const replayed = replay(table, setupFor(set, { ...conditions, waiting: true }), { onProgress: bar.update });
  bar.clear();
  return replayUsage(
    { ...conditions, ...replayed, table, pools: set.pools, coverage: workload.profile.coverage },
    {},
    days,
  );
}

const wait = (ms: number | null | undefined): string => (typeof ms === "number" ? formatDuration(ms) : "never");

type Column = [heading: string, figure: Exclude<keyof PoolUsageRow, "name">];

const ALWAYS: Column[] = [
  ["Seat-hours", "seatHours"],
  ["Cost", "cost"],
  ["Jobs", "jobs"],
  ["Mean wait", "meanWaitMs"],
  ["Longest", "maxWaitMs"],
  ["Unserved", "unserved"],
];
const IF_ANY: Column[] = [
  ["Denied", "denied"],
  ["Throttled out", "throttled"],
  ["Unknown pool", "unknownPool"],
  ["Never checked out", "unusedSeatHours"],
  ["Desktop seat-hours", "outsideSeatHours"],
  ["Desktops without a seat", "foundNoSeat"],
  ["Peak", "peak"],
  ["Hours full", "hoursFull"],
  ["Users", "users"],
];
const MOST_GAPS = 5;

function formatUsage(report: UsageReport, by: Grouping): string {
  const rows: Partial<PoolUsageRow>[] = [...report.by[by], { ...report.total, name: "Total" }];
  const columns = [...ALWAYS, ...IF_ANY.filter(([, figure]) => rows.some((row) => row[figure]))];
  const cells = (row: Partial<PoolUsageRow>): Cell[] =>
    columns.map(([, figure]) => (figure.endsWith("Ms") ? wait(row[figure]) : (row[figure] ?? "")));
  const header = [by.replace(/^./, (first) => first.toUpperCase()), ...columns.map(([heading]) => heading)];
  const table = formatTable(
    header,
    rows.map((row) => [row.name || "(none)", ...cells(row)]),
  );
  return `${report.from} to ${report.to}, in ${report.timeZone} time\n\n${table}`;
}

function leftOut({ unknownPools, desktopsMissing, gaps }: UsageReport): string[] {
  return [
    ...unknownPools.map((pool) => `${pool} is not in the inventory, so its use is left out.`),
    ...desktopsMissing.map((pool) => `The history lacks the desktops of ${pool}.`),
    ...gaps.slice(0, MOST_GAPS).map(({ from, to, pools }) => `Not polled from ${from} to ${to}: ${pools.join(", ")}`),
    ...(gaps.length > MOST_GAPS ? [`There are ${gaps.length - MOST_GAPS} shorter gaps; --json has them.`] : []),
  ];
}

function printReport(report: UsageReport, { by, json }: UsageFlags): void {
  console.log(json ? JSON.stringify(report) : [formatUsage(report, by), ...leftOut(report).map(printable)].join("\n"));
}

export async function adviseUsage(file: string | undefined, flags: UsageFlags): Promise<void> {
  const { by, csv, from, to } = flags;
  if (file !== undefined) {
    const report = await reportReplay(file, flags);
    return csv ? void process.stdout.write(usageCsv(report, by)) : printReport(report, flags);
  }
  if ((flags.rules ?? flags.pools) !== undefined || flags.demand !== "1") {
    throw new Error("--rules, --pools and --demand are for a replay. Name the file to replay.");
  }
  const call = connect(flags.url);
  if (csv)
    process.stdout.write(
      Buffer.from(await (await call("GET", "/usage/export", { query: { from, to, by } })).arrayBuffer()),
    );
  else
    printReport(
      (await (await call("GET", "/usage", { query: { from, to, limit: "10000" } })).json()) as UsageReport,
      flags,
    );
}

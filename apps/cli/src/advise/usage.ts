import { replayUsage, type UsageFigures, type UsageReport, usageCsv } from "@usher/advice";
import { formatDuration, replay, setupFor } from "@usher/simulator";
import { connect } from "../api-client.ts";
import { progressBar } from "../output/progress.ts";
import { type Cell, formatTable } from "../output/table.ts";
import type { UsageFlags } from "./flags.ts";
import { readBasis } from "./read-basis.ts";

async function reportReplay(file: string, flags: UsageFlags): Promise<UsageReport> {
  if (flags.from ?? flags.to) throw new Error("--from and --to choose days of live traffic. A file is reported whole.");
  const { workload, set, conditions } = await readBasis(file, flags);
  const { table } = workload;
  const bar = progressBar("Replaying");
  const replayed = replay(table, setupFor(set, { ...conditions, waiting: true }), { onProgress: bar.update });
  bar.clear();
  return replayUsage({ ...conditions, ...replayed, table, pools: set.pools });
}

function usageRow(name: string, figures: UsageFigures): Cell[] {
  const { seatHours, cost, jobs, meanWaitMs, maxWaitMs, unserved, unusedSeatHours } = figures;
  return [
    name,
    seatHours,
    cost,
    jobs,
    formatDuration(meanWaitMs),
    formatDuration(maxWaitMs),
    unserved,
    unusedSeatHours,
  ];
}

function printReport(report: UsageReport, { by, json }: UsageFlags): void {
  const header = [
    by.replace(/^./, (first) => first.toUpperCase()),
    "Seat-hours",
    "Cost",
    "Jobs",
    "Mean wait",
    "Longest",
    "Unserved",
    "Never checked out",
  ];
  const rows = [...report.by[by].map((row) => usageRow(row.name || "(none)", row)), usageRow("Total", report.total)];
  console.log(
    json
      ? JSON.stringify(report)
      : `${report.from} to ${report.to}, in ${report.timeZone} time\n\n${formatTable(header, rows)}`,
  );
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

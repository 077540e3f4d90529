import { CSV_BOM, csvLine } from "@usher/simulator";
import type { PoolUsageRow, UsageReport } from "./report.ts";
import type { Grouping } from "./totals.ts";

const COLUMNS = [
  "jobs",
  "seatHours",
  "cost",
  "waited",
  "meanWaitMs",
  "maxWaitMs",
  "unserved",
  "denied",
  "unusedSeatHours",
  "outsideSeatHours",
  "checkouts",
  "foundNoSeat",
  "throttled",
  "unknownPool",
] as const;
const POOL_COLUMNS = [...COLUMNS, "peak", "hoursFull", "users"] as const;

export function usageCsv(report: UsageReport, grouping: Grouping): string {
  const columns = grouping === "pool" ? POOL_COLUMNS : COLUMNS;
  const rows: Partial<PoolUsageRow>[] = report.by[grouping];
  const cell = (value: number | null | undefined): number | undefined =>
    typeof value === "number" ? Number(value.toFixed(4)) : undefined;
  const lines = rows.map((row) => csvLine([row.name, ...columns.map((column) => cell(row[column]))]));
  return CSV_BOM + csvLine([grouping, ...columns]) + lines.join("");
}

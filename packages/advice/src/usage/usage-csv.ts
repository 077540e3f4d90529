import { CSV_BOM, csvLine } from "@usher/simulator";
import type { UsageReport } from "./report.ts";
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
] as const;

export function usageCsv(report: UsageReport, grouping: Grouping): string {
  const lines = report.by[grouping].map((row) =>
    csvLine([row.name, ...COLUMNS.map((column) => Number(row[column].toFixed(4)))]),
  );
  return CSV_BOM + csvLine([grouping, ...COLUMNS]) + lines.join("");
}

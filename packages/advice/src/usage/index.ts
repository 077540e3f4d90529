export * from "./calendar.ts";
export * from "./daily-usage.ts";
export * from "./replay-usage.ts";
export * from "./report.ts";
export * from "./totals.ts";
export * from "./usage-csv.ts";

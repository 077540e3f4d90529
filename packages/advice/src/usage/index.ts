export * from "./day-totals.ts";
export * from "./gaps.ts";
export * from "./replay-usage.ts";
export * from "./report.ts";
export * from "./strays.ts";
export * from "./totals.ts";
export * from "./usage-csv.ts";

/**
 * Replays jobs in virtual time with the engine that admits them live. Requests and results are tables by column;
 * `replay` fills one from the other, `summarise` and `compareReplays` read them, and `replayWorkload` makes a whole report.
 */

export * from "./caveats.ts";
export * from "./comparison.ts";
export * from "./csv.ts";
export * from "./describe-comparison.ts";
export * from "./describe-recorded-waits.ts";
export * from "./describe-refusal.ts";
export * from "./desktops.ts";
export * from "./draft.ts";
export * from "./explain-choice.ts";
export * from "./explain-row.ts";
export * from "./figures.ts";
export * from "./format-duration.ts";
export * from "./generate.ts";
export * from "./held-seats.ts";
export * from "./in-effect.ts";
export * from "./job-set.ts";
export * from "./limits.ts";
export * from "./matching/drawn-rows.ts";
export * from "./matching/row-set.ts";
export * from "./matching/table-matcher.ts";
export * from "./measures.ts";
export { messages as simulatorWording } from "./messages.ts";
export * from "./outage.ts";
export * from "./pools-among.ts";
export * from "./recipe.ts";
export * from "./replay.ts";
export * from "./report.ts";
export * from "./request-table.ts";
export * from "./result-table.ts";
export * from "./rows.ts";
export * from "./rule-report.ts";
export * from "./scenario.ts";
export * from "./seatless-users.ts";
export * from "./setup.ts";
export * from "./sides.ts";
export * from "./simulate.ts";
export * from "./summary.ts";
export * from "./totals.ts";
export * from "./usage-series.ts";
export * from "./waits.ts";
export * from "./workload.ts";

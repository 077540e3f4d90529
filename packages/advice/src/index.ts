/**
 * Answers a licence manager's questions by replaying the site's own jobs: how many seats a pool needs (`seats/`), which
 * rules would help (`rules/`), and who used what (`usage/`). Each answer says how far it can be trusted.
 */
export type { Basis, OnProgress } from "./basis.ts";
export { messages as adviceWording } from "./messages.ts";
export type { CheckJudge } from "./rules/check-guard.ts";
export * from "./rules/suggest-rules.ts";
export * from "./scale-demand.ts";
export * from "./seats/find-server.ts";
export * from "./seats/question.ts";
export * from "./seats/rank-pools.ts";
export * from "./seats/readable-curve.ts";
export * from "./seats/size-pool.ts";
export * from "./seats/yearly.ts";
export type { Trust } from "./trust.ts";
export * from "./usage/calendar.ts";
export * from "./usage/daily-usage.ts";
export * from "./usage/replay-usage.ts";
export * from "./usage/report.ts";
export * from "./usage/totals.ts";
export * from "./usage/usage-csv.ts";
export * from "./write-scenario.ts";

/**
 * Answers a licence manager's questions by replaying the site's own jobs: how many seats a pool needs (`seats/`), which
 * rules would help (`rules/`), and who used what (`usage/`). Each answer says how far it can be trusted.
 */
export type { Basis } from "./basis.ts";
export { borrow, type Lent, lend, type OnProgress, type SearchOptions } from "./crew.ts";
export { messages as adviceWording } from "./messages.ts";
export { perYear } from "./observed-days.ts";
export { withDesktopsOfInventory } from "./pool-coverage.ts";
export type { CheckJudge } from "./rules/check-guard.ts";
export { bestOf } from "./rules/front.ts";
export { Player } from "./rules/player.ts";
export * from "./rules/suggest-rules.ts";
export { describeWorsePool, type WorsePool } from "./rules/worse-pools.ts";
export * from "./scale-demand.ts";
export * from "./seats/describe-target.ts";
export * from "./seats/find-server.ts";
export { describeHarms, type Harm } from "./seats/harms.ts";
export * from "./seats/question.ts";
export * from "./seats/readable-curve.ts";
export type { OwnedPool, PoolRenewal, Verdict } from "./seats/renew-pool.ts";
export * from "./seats/renewal.ts";
export * from "./seats/renewal-csv.ts";
export { isPrepaid } from "./seats/server-sizer.ts";
export * from "./seats/size-pool.ts";
export type { Trust } from "./trust.ts";
export * from "./usage/index.ts";
export * from "./write-scenario.ts";

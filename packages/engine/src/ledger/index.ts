export * from "./grant.ts";
export * from "./licence-names.ts";
export * from "./packed-situation.ts";
export * from "./pool-ledger.ts";
export * from "./seat-counts.ts";
export * from "./spending.ts";
export type { Offer } from "./start-slots.ts";
export * from "./what-if.ts";

export * from "./licence-names.ts";
export * from "./pool-ledger.ts";
export type { Offer } from "./start-slots.ts";

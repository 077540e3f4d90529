export * from "./pool-ledger.ts";
export type { Offer } from "./start-slots.ts";

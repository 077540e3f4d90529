import { knownWait, type Totals } from "./figures.ts";
import type { messages } from "./messages.ts";

export interface Measure {
  name: keyof (typeof messages)["en"]["measures"];
  /** Null for a wait where no job started. */
  read(totals: Pick<Totals, "figures" | "jobs">): number | null;
  /** In milliseconds. */
  isDuration?: true;
}

export const WAIT_MEASURES: readonly Measure[] = [
  { name: "meanWait", read: (totals) => knownWait(totals, "meanWaitMs"), isDuration: true },
  { name: "p95Wait", read: (totals) => knownWait(totals, "p95WaitMs"), isDuration: true },
  { name: "worstWait", read: (totals) => knownWait(totals, "maxWaitMs"), isDuration: true },
];

/** The figures by which two runs are compared: waits, then refusals, then cost. Less is better in each. */
export const MEASURES: readonly Measure[] = [
  ...WAIT_MEASURES,
  { name: "waited", read: ({ jobs }) => jobs.waited },
  { name: "refused", read: ({ jobs }) => jobs.neverStarted },
  { name: "cost", read: ({ figures }) => figures.cost },
];

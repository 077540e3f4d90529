import type { messages } from "./messages.ts";
import type { Summary } from "./summary.ts";

export interface Measure {
  name: keyof (typeof messages)["en"]["measures"];
  read(side: Omit<Summary, "rules" | "reservations">): number;
  /** In milliseconds. */
  isDuration?: true;
}

/** The figures by which two runs are compared: waits, then refusals, then cost. Less is better in each. */
export const MEASURES: readonly Measure[] = [
  { name: "meanWait", read: ({ figures }) => figures.meanWaitMs, isDuration: true },
  { name: "p95Wait", read: ({ figures }) => figures.p95WaitMs, isDuration: true },
  { name: "worstWait", read: ({ figures }) => figures.maxWaitMs, isDuration: true },
  { name: "waited", read: ({ queued }) => queued },
  { name: "refused", read: ({ requests, outcomes }) => requests - outcomes.Admitted },
  { name: "cost", read: ({ cost }) => cost },
];

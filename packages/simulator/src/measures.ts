import type { messages } from "./messages.ts";
import type { Summary } from "./summary.ts";

export interface Measure {
  name: keyof (typeof messages)["en"]["measures"];
  read(side: Omit<Summary, "rules" | "reservations">): number;
  /** In milliseconds. */
  isDuration?: true;
}

/** The figures by which two runs are compared. Less is better in each. */
export const MEASURES: readonly Measure[] = [
  { name: "refused", read: ({ requests, outcomes }) => requests - outcomes.Admitted },
  { name: "cost", read: ({ cost }) => cost },
  { name: "seatHours", read: ({ meteredSeatHours }) => meteredSeatHours },
  { name: "waited", read: ({ waits }) => waits.count },
  { name: "medianWait", read: ({ waits }) => waits.medianMs, isDuration: true },
  { name: "p95Wait", read: ({ waits }) => waits.p95Ms, isDuration: true },
  { name: "worstWait", read: ({ waits }) => waits.worstMs, isDuration: true },
];

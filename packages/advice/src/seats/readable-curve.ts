import type { SeatAdvice } from "./size-pool.ts";

/** The points worth showing. A search for an upper bound may have tried millions of seats. */
export function readableCurve({ curve, today }: Pick<SeatAdvice, "curve" | "today">): SeatAdvice["curve"] {
  const enough = curve.find(({ met }) => met)?.seats ?? today;
  return curve.filter(({ seats }) => seats <= Math.max(today, enough * 2, 4));
}

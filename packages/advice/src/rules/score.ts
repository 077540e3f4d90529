import type { Aim } from "./ideas.ts";

/** How some requests fared in a replay. The scores of separate pools add up. */
export interface Score {
  cost: number;
  /** Of the jobs alone, as is `admitted`. */
  waitMs: number;
  admitted: number;
  /** Requests that today's rules admit or refuse in another way and these refuse, and desktops that wait longer. */
  harmed: number;
}

/** Less than this share is as likely to be the luck of one history as the work of a rule. */
const WORTHWHILE = { cost: 0.005, waiting: 0.05 };
const ROUNDING = 1e-9;

export function noScore(): Score {
  return { cost: 0, waitMs: 0, admitted: 0, harmed: 0 };
}

export function sumScores(scores: readonly Score[]): Score {
  const sum = noScore();
  for (const score of scores) for (const key of Object.keys(sum) as (keyof Score)[]) sum[key] += score[key];
  return sum;
}

export function measure({ cost, waitMs, admitted }: Score, aim: Aim): number {
  return aim === "cost" ? cost : waitMs / Math.max(1, admitted);
}

function isLower(one: Score, other: Score, aim: Aim, margin = ROUNDING): boolean {
  return measure(one, aim) < measure(other, aim) * (1 - margin);
}

export function isNoWorse(one: Score, other: Score): boolean {
  return one.admitted >= other.admitted && !isLower(other, one, "cost") && !isLower(other, one, "waiting");
}

export function helps(before: Score, after: Score, aim: Aim): boolean {
  const servesMore = aim === "waiting" && after.admitted > before.admitted;
  return after.harmed === 0 && (servesMore || isLower(after, before, aim, WORTHWHILE[aim]));
}

/** It refuses someone or delays a desktop, or loses what it aims to gain, or pays for nothing. */
export function harms(before: Score, after: Score, aim: Aim): boolean {
  if (after.harmed > 0) return true;
  // Those who went unserved had waited for ever, which no mean shows.
  if (aim === "waiting" && after.admitted > before.admitted) return false;
  const price = aim === "cost" ? "waiting" : "cost";
  return isLower(before, after, aim) || (isLower(before, after, price) && !isLower(after, before, aim));
}

export function aimBetween(before: Score, after: Score): Aim {
  return isLower(after, before, "cost") ? "cost" : "waiting";
}

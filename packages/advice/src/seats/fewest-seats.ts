import { LIMITS } from "@usher/engine";

/** Requests that missed the target, and how many may. */
export interface Misses {
  late: number;
  mayBeLate: number;
}

/** What one replay showed of a number of seats. */
export interface Reading extends Misses {
  seats: number;
  /** The most seats that the server had in use. */
  peak: number;
}

export interface SearchStart {
  today: number;
  /** Below this the pool cannot keep up with its mean load. Replays there are slow, so they are tried last. */
  floor: number;
}

/** Enough for a share of a hundredth of a percent to hold the largest job. */
const GROWTH_STEPS = [2, 4, 16, 65_536];

export function meetsTarget({ late, mayBeLate }: Misses): boolean {
  return late <= mayBeLate;
}

/** Seats that were never in use are seldom what met the target, unless a rule reads the total. */
function likelyEnough(unmet: Reading, met: Reading): number {
  return met.peak > unmet.seats ? Math.min(met.seats, met.peak) : met.seats;
}

/** Late requests thin out about geometrically as seats are added, so their logarithm is near a straight line. */
function interpolate(unmet: Reading, met: Reading): number {
  const top = likelyEnough(unmet, met);
  const cushion = 1 + met.mayBeLate / 4;
  const height = (late: number): number => Math.log(late + cushion);
  const share = (height(unmet.late) - height(met.mayBeLate + 0.5)) / (height(unmet.late) - height(met.late));
  return unmet.seats + (top - unmet.seats) * (Number.isFinite(share) ? share : 0.5);
}

function halfway(unmet: Reading, met: Reading): number {
  const top = likelyEnough(unmet, met);
  return top > 16 * (unmet.seats + 1) ? Math.sqrt(top * (unmet.seats + 1)) : (unmet.seats + top) / 2;
}

function stepDown(met: Reading, floor: number): number {
  if (floor <= 0) return 0;
  const top = Math.min(met.seats, met.peak);
  return Math.min(met.seats - 1, Math.floor(Math.sqrt(top * Math.min(Math.max(floor, 1), top * 0.75))));
}

/**
 * A number of seats that meets the target while one fewer does not, or null if plenty of seats does not meet it.
 * It keeps one reading on each side, so the answer holds even where a further seat makes waits longer.
 */
export function fewestSeats(read: (seats: number) => Reading, { today, floor }: SearchStart): number | null {
  let unmet: Reading | undefined;
  let met = read(today);
  for (const growth of GROWTH_STEPS) {
    if (meetsTarget(met)) break;
    unmet = met;
    met = read(Math.min(LIMITS.seats, Math.ceil(Math.max(unmet.seats, floor, 1) * growth)));
  }
  if (!meetsTarget(met)) return null;

  while (unmet === undefined) {
    if (met.seats === 0) return 0;
    const reading = read(stepDown(met, floor));
    if (meetsTarget(reading)) met = reading;
    else unmet = reading;
  }

  let poorGuesses = 0;
  while (met.seats - unmet.seats > 1) {
    const gap = likelyEnough(unmet, met) - unmet.seats;
    const guess = poorGuesses < 2 ? interpolate(unmet, met) : halfway(unmet, met);
    const reading = read(Math.min(met.seats - 1, Math.max(unmet.seats + 1, Math.round(guess))));
    if (meetsTarget(reading)) met = reading;
    else unmet = reading;
    poorGuesses = likelyEnough(unmet, met) - unmet.seats > Math.ceil(gap / 2) ? poorGuesses + 1 : 0;
  }
  return met.seats;
}

import { LIMITS } from "@usher/engine";

/** What one replay showed of a number of seats. */
export interface Reading {
  seats: number;
  /** Requests that missed the target's wait, and how many may. */
  late: number;
  mayBeLate: number;
  /** The most seats that the server had in use. */
  peak: number;
}

export interface SearchStart {
  today: number;
  /** Below this the pool cannot keep up with its mean load. Replays there are slow, so they are tried last. */
  floor: number;
}

/** Enough for a share of a hundredth of a percent to hold the largest job. */
const GROWTH_STEPS = [2, 4, 64, 65_536];

export function meetsTarget({ late, mayBeLate }: Reading): boolean {
  return late <= mayBeLate;
}

/** Late requests thin out about geometrically as seats are added, so their logarithm is near a straight line. */
function interpolate(unmet: Reading, met: Reading): number {
  const top = Math.max(unmet.seats + 1, Math.min(met.seats, met.peak));
  const cushion = 1 + met.mayBeLate / 4;
  const height = (late: number): number => Math.log(late + cushion);
  const share = (height(unmet.late) - height(met.mayBeLate + 0.5)) / (height(unmet.late) - height(met.late));
  return unmet.seats + (top - unmet.seats) * (Number.isFinite(share) ? share : 0.5);
}

function halfway(unmet: Reading, met: Reading): number {
  const isFarApart = met.seats > 16 * (unmet.seats + 1);
  return isFarApart ? Math.sqrt(met.seats * (unmet.seats + 1)) : (unmet.seats + met.seats) / 2;
}

function stepDown(met: Reading, floor: number): number {
  if (floor <= 0) return 0;
  const top = Math.min(met.seats, met.peak);
  return Math.min(met.seats - 1, Math.floor((top + Math.min(floor, top * 0.75)) / 2));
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
    const gap = met.seats - unmet.seats;
    const guess = poorGuesses < 2 ? interpolate(unmet, met) : halfway(unmet, met);
    const reading = read(Math.min(met.seats - 1, Math.max(unmet.seats + 1, Math.round(guess))));
    if (meetsTarget(reading)) met = reading;
    else unmet = reading;
    poorGuesses = met.seats - unmet.seats > Math.ceil(gap / 2) ? poorGuesses + 1 : 0;
  }
  return met.seats;
}

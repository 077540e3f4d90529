import { LIMITS } from "@usher/engine";

/** Requests that missed the target, and how many may. */
export interface Misses {
  late: number;
  mayBeLate: number;
  /** Of those that the target is about. */
  count: number;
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
  /** Roughly the seats with which this share of the requests would be late. It only guides the guesses. */
  seatsFor(lateShare: number): number;
}

/** Enough for a share of a hundredth of a percent to hold the largest job. */
const GROWTH_STEPS = [2, 4, 16, 65_536];

/** Along the line through two readings that missed. A trial that misses stops early, so a low guess is the cheaper. */
const MOST_GUESSES_UP = 3;

export function meetsTarget({ late, mayBeLate }: Misses): boolean {
  return late <= mayBeLate;
}

/** Seats that were never in use are seldom what met the target, unless a rule reads the total. */
function likelyEnough(unmet: Reading, met: Reading): number {
  return met.peak > unmet.seats ? Math.min(met.seats, met.peak) : met.seats;
}

/**
 * Where the line through two readings meets the target. Late requests thin out about geometrically as seats are added,
 * so their logarithm is near a straight line. Not a number unless they fall.
 */
function crossing(one: Reading, other: Reading): number {
  const height = (late: number): number => Math.log(late + 1 + other.mayBeLate / 4);
  const slope = (height(one.late) - height(other.late)) / (other.seats - one.seats);
  return slope > 0 ? other.seats + (height(other.late) - height(other.mayBeLate + 0.5)) / slope : Number.NaN;
}

function interpolate(unmet: Reading, met: Reading): number {
  const seats = crossing(unmet, { ...met, seats: likelyEnough(unmet, met) });
  return Number.isNaN(seats) ? halfway(unmet, met) : seats;
}

function halfway(unmet: Reading, met: Reading): number {
  const top = likelyEnough(unmet, met);
  return top > 16 * (unmet.seats + 1) ? Math.sqrt(top * (unmet.seats + 1)) : (unmet.seats + top) / 2;
}

/** The rough figure is wrong by about as much at the target as it was at this reading. */
function likelyAfter({ seats, late, mayBeLate, count }: Reading, { seatsFor }: SearchStart): number {
  const [atTarget, atReading] = [seatsFor(mayBeLate / Math.max(1, count)), seatsFor(late / Math.max(1, count))];
  return Math.round(seats + atTarget - atReading);
}

/** With seats to spare, those that are late say little about how many would do. */
function stepDown(met: Reading, start: SearchStart, leastStep: number): number {
  const hasSpare = leastStep === 1 && met.late <= met.mayBeLate / 2;
  const rough = hasSpare ? Math.round(start.seatsFor(met.mayBeLate / Math.max(1, met.count))) : Infinity;
  // Close to the target, as after another server's cut, the next seat is likely to miss it.
  if (leastStep === 1 && met.late > met.mayBeLate * 0.95) return met.seats - 1;
  const guess = Math.min(rough, likelyAfter(met, start), met.peak, met.seats - leastStep);
  return Math.max(0, guess, met.seats > start.floor + 1 ? Math.ceil(start.floor) : 0);
}

/**
 * A number of seats that meets the target while one fewer does not, or null if plenty of seats does not meet it.
 * It keeps one reading on each side, so the answer holds even where a further seat makes waits longer.
 */
export function fewestSeats(read: (seats: number) => Reading, start: SearchStart): number | null {
  const { today, floor } = start;
  let unmet: Reading | undefined;
  let met = read(today);
  if (!meetsTarget(met)) {
    unmet = met;
    met = read(Math.min(LIMITS.seats, Math.max(today + 1, likelyAfter(unmet, start))));
  }
  for (let step = 0, guesses = 0; !meetsTarget(met) && step < GROWTH_STEPS.length; ) {
    const guess = Math.ceil(crossing(unmet as Reading, met));
    unmet = met;
    const grown = Math.ceil(Math.max(unmet.seats, floor, 1) * (GROWTH_STEPS[step] as number));
    const isGuessed = guess < grown && guesses++ < MOST_GUESSES_UP;
    if (!isGuessed) step++;
    met = read(Math.min(LIMITS.seats, isGuessed ? Math.max(guess, unmet.seats + 1) : grown));
  }
  if (!meetsTarget(met)) return null;

  for (let leastStep = 1; unmet === undefined; leastStep *= 2) {
    if (met.seats === 0) return 0;
    const reading = read(stepDown(met, start, leastStep));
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

import { MINUTE_MS } from "@usher/engine";

/** A checkout line of one feature on one server. */
export interface SeenCheckout {
  user: string;
  host: string;
  seats: number;
  handle?: string;
  printedStart?: string;
  /** The printed start as an instant, where the report's year and zone are known. */
  startedAtMs?: number;
}

/** What a report that could be read shows. A failed one is left out, and so ends nothing. */
interface Sighting<Checkout> {
  at: number;
  checkouts: readonly Checkout[];
}

/** A checkout holds its seats from `startMs` up to, but not at, `endMs`. Both lists are in the order of time. */
export interface CheckoutChanges<Known, Seen> {
  kept: Known[];
  ended: { checkout: Known; endMs: number }[];
  begun: { checkout: Seen; startMs: number }[];
}

/** Handles are reused, so one alone does not tell. A line whose seats change goes on as a new checkout. */
export function checkoutKey({ user, host, seats, handle = "", printedStart = "" }: SeenCheckout): string {
  return `${handle}\0${user}\0${host}\0${printedStart}\0${seats}`;
}

function matchLines<Known extends SeenCheckout, Seen extends SeenCheckout>(
  known: readonly Known[],
  seen: readonly Seen[],
): { kept: Known[]; gone: Known[]; added: Seen[] } {
  const unmatched = new Map<string, Known[]>();
  for (const checkout of known) {
    const key = checkoutKey(checkout);
    if (unmatched.get(key)?.push(checkout) === undefined) unmatched.set(key, [checkout]);
  }
  const kept: Known[] = [];
  const added: Seen[] = [];
  for (const checkout of seen) {
    const same = unmatched.get(checkoutKey(checkout))?.pop();
    if (same) kept.push(same);
    else added.push(checkout);
  }
  return { kept, added, gone: kept.length === known.length ? [] : [...unmatched.values()].flat() };
}

const seatsOf = (checkouts: readonly SeenCheckout[]): number => checkouts.reduce((sum, { seats }) => sum + seats, 0);

/** Follows one feature on one server from a report to the next. */
export function followCheckouts<Known extends SeenCheckout, Seen extends SeenCheckout>(
  before: Sighting<Known> | undefined,
  now: Sighting<Seen>,
  unknownAt?: number,
): CheckoutChanges<Known, Seen> {
  const { kept, gone, added } = matchLines(before?.checkouts ?? [], now.checkouts);
  return {
    kept,
    ...placeChanges(before && { at: before.at, checkouts: gone }, { at: now.at, checkouts: added }, unknownAt),
  };
}

/**
 * Takes the checkouts that only one of two reports shows. Starts and ends fall after the first and no later than the
 * second: at the printed start if it fits, or else at `unknownAt`, which is halfway if left out. An end comes sooner
 * where a newcomer needs the seats, so that no more are ever held than one of the two reports shows. With no report
 * before, everything begins at this one.
 */
export function placeChanges<Known extends SeenCheckout, Seen extends SeenCheckout>(
  before: Sighting<Known> | undefined,
  now: Sighting<Seen>,
  unknownAt?: number,
): Omit<CheckoutChanges<Known, Seen>, "kept"> {
  const [gone, added] = [before?.checkouts ?? [], now.checkouts];
  const earliest = Math.min((before?.at ?? now.at) + 1, now.at);
  const guess = unknownAt ?? Math.floor((earliest + now.at) / 2);
  // A printed start has no seconds, so it may read as a little before the report that did not show it.
  const startOf = ({ startedAtMs }: Seen): number =>
    startedAtMs !== undefined && startedAtMs + MINUTE_MS > earliest && startedAtMs <= now.at
      ? Math.max(earliest, startedAtMs)
      : guess;
  const begun = added
    .map((checkout) => ({ checkout, startMs: startOf(checkout) }))
    .sort((a, b) => a.startMs - b.startMs);

  const ended = gone.map((checkout) => ({ checkout, endMs: guess }));
  let room = Math.max(0, seatsOf(added) - seatsOf(gone));
  let next = 0;
  for (const { checkout, startMs } of begun) {
    room -= checkout.seats;
    for (let ending = ended[next]; ending && room < 0; ending = ended[++next]) {
      ending.endMs = Math.min(guess, startMs);
      room += ending.checkout.seats;
    }
  }
  return { ended, begun };
}

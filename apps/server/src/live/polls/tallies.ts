import { groupBy, MINUTE_MS } from "@usher/engine";
import type { Checkout } from "../poll.ts";
import { type OutsideCheckout, userAtHost } from "../state/observation.ts";

/** Each poll reckons a start from two times that are printed without seconds. */
const SAME_START_MS = 2 * MINUTE_MS;

function startTogether({ startedAtMs: a }: Checkout, { startedAtMs: b }: Checkout): boolean {
  return a === undefined || b === undefined || Math.abs(a - b) <= SAME_START_MS;
}

/** Finds the lines that an upgraded store's tallies stand for, so that they go on and are not counted anew. */
export class Tallies {
  /** The tally of each line that has been taken. */
  readonly ofLine = new Map<Checkout, OutsideCheckout>();
  private readonly byHolder: Map<string, { tally: OutsideCheckout; seats: number }[]>;

  constructor(tallies: readonly OutsideCheckout[]) {
    const untaken = tallies.map((tally) => ({ tally, seats: tally.seats }));
    this.byHolder = groupBy(untaken, ({ tally }) => userAtHost(tally.user, tally.host));
  }

  /** False if no tally has the line's seats left. */
  take(line: Checkout): boolean {
    if (this.byHolder.size === 0) return false;
    const found = this.byHolder
      .get(userAtHost(line.user, line.host))
      ?.find(({ tally, seats }) => seats >= line.seats && startTogether(tally, line));
    if (found === undefined) return false;
    found.seats -= line.seats;
    this.ofLine.set(line, found.tally);
    return true;
  }
}

import { isIP } from "node:net";
import { groupBy } from "@usher/engine";
import type { Checkout } from "../poll.ts";
import type { Admission } from "../state/live-job.ts";
import type { OutsideCheckout } from "../state/observation.ts";

export interface Matching {
  /** For each admission in turn, the seats that it has checked out. */
  matched: number[];
  outside: OutsideCheckout[];
}

interface Tally extends OutsideCheckout {
  claimable: number;
}

/** Licence servers print the short name where schedulers may give the full one, and RLM prints names in lower case. */
function userAtHost(user: string, host: string): string {
  return `${user}\0${isIP(host) ? host : host.split(".")[0]}`.toLowerCase();
}

function checkoutKey({ user, host, startedAtMs }: Checkout): string {
  return `${userAtHost(user, host)}\0${startedAtMs}`;
}

function tallyUp(checkouts: readonly Checkout[], before: readonly OutsideCheckout[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const checkout of checkouts) {
    const { user, host, startedAtMs, seats } = checkout;
    const tally = tallies.get(checkoutKey(checkout)) ?? { user, host, startedAtMs, seats: 0, settled: 0, claimable: 0 };
    tally.seats += seats;
    tallies.set(checkoutKey(checkout), tally);
  }
  for (const earlier of before) {
    const tally = tallies.get(checkoutKey(earlier));
    if (tally !== undefined) tally.settled = Math.min(earlier.settled, tally.seats);
  }
  for (const tally of tallies.values()) tally.claimable = tally.seats - tally.settled;
  return [...tallies.values()];
}

/** Takes up to `wanted` seats, and drops the tallies that it empties so that nobody looks at them again. */
function claim(tallies: Tally[] | undefined, wanted: number): number {
  let taken = 0;
  for (let tally = tallies?.at(-1); tally !== undefined && taken < wanted; tally = tallies?.at(-1)) {
    const seats = Math.min(tally.claimable, wanted - taken);
    tally.claimable -= seats;
    taken += seats;
    if (tally.claimable === 0) tallies?.pop();
  }
  return taken;
}

/**
 * Says which of a server's checkouts belong to started admissions, so that no seat counts twice. An admission claims
 * its user's checkouts on its own hosts; if it never said where it runs, then on any host. It cannot claim what an
 * earlier poll showed to be outside Usher, such as the same user's desktop session.
 */
export function matchCheckouts(
  started: readonly Admission[],
  checkouts: readonly Checkout[],
  before: readonly OutsideCheckout[],
  leavers: ReadonlySet<string> | undefined,
): Matching {
  const tallies = tallyUp(checkouts, before);
  const byPlace = groupBy(tallies, ({ user, host }) => userAtHost(user, host));
  const byUser = groupBy(tallies, ({ user }) => user.toLowerCase());

  const onOwnHosts = started.map(({ request: { user, clientHost, seats }, hosts }) =>
    (hosts ?? [clientHost]).reduce(
      (taken, host) => taken + claim(byPlace.get(userAtHost(user, host)), seats - taken),
      0,
    ),
  );
  const matched = started.map(({ request: { user, seats }, hosts }, index) => {
    const taken = onOwnHosts[index] as number;
    return hosts === undefined ? taken + claim(byUser.get(user.toLowerCase()), seats - taken) : taken;
  });

  const outside = tallies.map(({ claimable, settled, ...checkout }) => ({
    ...checkout,
    seats: settled + claimable,
    // What a job that has just ended left behind must not be held against the same user's next job.
    settled: leavers?.has(checkout.user.toLowerCase()) ? settled : settled + claimable,
  }));
  return { matched, outside: outside.filter(({ seats }) => seats > 0) };
}

import { checkoutKey } from "@usher/importers";
import type { Checkout } from "../poll.ts";
import { type JobGrant, leaseOf } from "../state/caller.ts";
import { type OutsideCheckout, userAtHost } from "../state/observation.ts";
import { inSteps } from "./in-steps.ts";
import { Tallies } from "./tallies.ts";

export interface Matching {
  /** For each grant in turn, the seats that it has checked out. */
  matched: number[];
  kept: OutsideCheckout[];
  gone: OutsideCheckout[];
  /** The lines, or what no grant claims of them, that are new. */
  added: Checkout[];
  /** Those of `added` that are the rest of a grant's line. */
  restOf: Map<Checkout, JobGrant>;
  /** Those of `added` that go on from a tally, which is among the `gone`. */
  tallyOf: Map<Checkout, OutsideCheckout>;
}

interface Unclaimed {
  line: Checkout;
  seats: number;
  claimant?: JobGrant;
}

function file<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (lists.get(key)?.push(item) === undefined) lists.set(key, [item]);
}

/** Takes up to `wanted` seats, and drops the lines that it empties so that nobody looks at them again. */
function claim(grant: JobGrant, lines: Unclaimed[] | undefined, wanted: number): number {
  let taken = 0;
  for (let line = lines?.at(-1); line !== undefined && taken < wanted; line = lines?.at(-1)) {
    const seats = Math.min(line.seats, wanted - taken);
    line.seats -= seats;
    taken += seats;
    if (seats > 0) line.claimant = grant;
    if (line.seats === 0) lines?.pop();
  }
  return taken;
}

/** A grant claims its user's lines on its own hosts; if it never said where it runs, then on any host. */
function* claimAll(grants: readonly JobGrant[], lines: readonly Unclaimed[]): Generator<void, number[]> {
  const matched: number[] = [];
  if (grants.length === 0) return matched;
  const byHost = new Map<string, Unclaimed[]>();
  const byUser = new Map<string, Unclaimed[]>();
  yield* inSteps(lines, (unclaimed) => {
    const { user, host } = unclaimed.line;
    file(byHost, userAtHost(user, host), unclaimed);
    file(byUser, user.toLowerCase(), unclaimed);
  });
  yield* inSteps(grants, (grant) => {
    const { user, clientHost, seats } = grant.request;
    const { hosts = [clientHost] } = leaseOf(grant);
    matched.push(
      hosts.reduce((taken, host) => taken + claim(grant, byHost.get(userAtHost(user, host)), seats - taken), 0),
    );
  });
  yield* inSteps(grants.entries(), ([index, grant]) => {
    const { request } = grant;
    const taken = matched[index] as number;
    if (leaseOf(grant).hosts === undefined)
      matched[index] = taken + claim(grant, byUser.get(request.user.toLowerCase()), request.seats - taken);
  });
  return matched;
}

/**
 * Shares a server's checkout lines between started jobs and outside checkouts, so that no seat counts twice. A job
 * cannot claim what an earlier poll showed to be outside Usher, such as the same user's desktop session, unless it
 * `isLeftover` or a job's excess. Run it with `runPaced`.
 */
export function* matchCheckouts(
  started: readonly JobGrant[],
  lines: readonly Checkout[],
  before: Iterable<{ data: OutsideCheckout }>,
  isLeftover: (checkout: OutsideCheckout) => boolean,
): Generator<void, Matching> {
  const known = new Map<string, OutsideCheckout[]>();
  const gone: OutsideCheckout[] = [];
  yield* inSteps(before, ({ data }) => (data.isTally ? gone.push(data) : file(known, checkoutKey(data), data)));
  const tallies = new Tallies(gone);

  const kept: OutsideCheckout[] = [];
  const added: Checkout[] = [];
  const fresh: Unclaimed[] = [];
  const excess: Unclaimed[] = [];
  yield* inSteps(lines, (line) => {
    const equals = known.get(checkoutKey(line));
    const same = equals?.at(-1);
    if (tallies.take(line)) added.push(line);
    else if (same === undefined || isLeftover(same)) fresh.push({ line, seats: line.seats });
    else if (same.stray?.kind === "overdrawn") excess.push({ line, seats: line.seats });
    else kept.push(equals?.pop() as OutsideCheckout);
  });
  // Lines are claimed from the end, so an excess stays the same line while its job keeps the others.
  const claimable = excess.concat(fresh);
  const matched = yield* claimAll(started, claimable);

  const restOf = new Map<Checkout, JobGrant>();
  yield* inSteps(claimable, ({ line, seats, claimant }) => {
    if (seats === 0) return;
    const rest = seats === line.seats ? line : { ...line, seats };
    const same = tallies.take(rest) ? undefined : known.get(checkoutKey(rest))?.pop();
    if (same === undefined) added.push(rest);
    else kept.push(same);
    if (claimant !== undefined) restOf.set(rest, claimant);
  });
  yield* inSteps(known.values(), (equals) => {
    for (const checkout of equals) gone.push(checkout);
  });
  return { matched, kept, gone, added, restOf, tallyOf: tallies.ofLine };
}

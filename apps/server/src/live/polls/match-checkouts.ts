import { isIP } from "node:net";
import { checkoutKey } from "@usher/importers";
import type { Checkout } from "../poll.ts";
import type { JobGrant } from "../state/caller.ts";
import type { OutsideCheckout } from "../state/observation.ts";

const LINES_PER_STEP = 250;

export interface Matching {
  /** For each grant in turn, the seats that it has checked out. */
  matched: number[];
  kept: OutsideCheckout[];
  gone: OutsideCheckout[];
  /** The lines, or what no grant claims of them, that are new. */
  added: Checkout[];
}

interface Unclaimed {
  line: Checkout;
  seats: number;
}

/** Licence servers print the short name where schedulers may give the full one, and RLM prints names in lower case. */
function userAtHost(user: string, host: string): string {
  return `${user}\0${host.includes(".") && !isIP(host) ? host.split(".")[0] : host}`.toLowerCase();
}

function file<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (lists.get(key)?.push(item) === undefined) lists.set(key, [item]);
}

/** Visits the items, and yields now and then so that admissions go on. */
function* inSteps<Item>(items: Iterable<Item>, visit: (item: Item) => void): Generator<void> {
  let visited = 0;
  for (const item of items) {
    visit(item);
    if (++visited % LINES_PER_STEP === 0) yield;
  }
}

/** Takes up to `wanted` seats, and drops the lines that it empties so that nobody looks at them again. */
function claim(lines: Unclaimed[] | undefined, wanted: number): number {
  let taken = 0;
  for (let line = lines?.at(-1); line !== undefined && taken < wanted; line = lines?.at(-1)) {
    const seats = Math.min(line.seats, wanted - taken);
    line.seats -= seats;
    taken += seats;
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
  yield* inSteps(grants, ({ request: { user, clientHost, seats }, data: { hosts = [clientHost] } }) => {
    matched.push(hosts.reduce((taken, host) => taken + claim(byHost.get(userAtHost(user, host)), seats - taken), 0));
  });
  yield* inSteps(grants.entries(), ([index, { request, data }]) => {
    const taken = matched[index] as number;
    if (data.hosts === undefined)
      matched[index] = taken + claim(byUser.get(request.user.toLowerCase()), request.seats - taken);
  });
  return matched;
}

/**
 * Shares a server's checkout lines between started jobs and outside checkouts, so that no seat counts twice. A job
 * cannot claim what an earlier poll showed to be outside Usher, such as the same user's desktop session, unless it
 * `isLeftover`. Run it with `runPaced`.
 */
export function* matchCheckouts(
  started: readonly JobGrant[],
  lines: readonly Checkout[],
  before: Iterable<{ data: OutsideCheckout }>,
  isLeftover: (checkout: OutsideCheckout) => boolean,
): Generator<void, Matching> {
  const known = new Map<string, OutsideCheckout[]>();
  yield* inSteps(before, ({ data }) => file(known, checkoutKey(data), data));

  const kept: OutsideCheckout[] = [];
  const claimable: Unclaimed[] = [];
  yield* inSteps(lines, (line) => {
    const equals = known.get(checkoutKey(line));
    const same = equals?.at(-1);
    if (same === undefined || isLeftover(same)) claimable.push({ line, seats: line.seats });
    else kept.push(equals?.pop() as OutsideCheckout);
  });
  const matched = yield* claimAll(started, claimable);

  const added: Checkout[] = [];
  yield* inSteps(claimable, ({ line, seats }) => {
    if (seats === 0) return;
    const rest = seats === line.seats ? line : { ...line, seats };
    const same = known.get(checkoutKey(rest))?.pop();
    if (same === undefined) added.push(rest);
    else kept.push(same);
  });
  const gone: OutsideCheckout[] = [];
  yield* inSteps(known.values(), (equals) => {
    for (const checkout of equals) gone.push(checkout);
  });
  return { matched, kept, gone, added };
}

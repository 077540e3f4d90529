import FlatQueue from "flatqueue";
import Queue from "yocto-queue";
import { CATEGORIES, type Category, DEFAULT_RETRY_DELAY_MS, DEFAULT_WAIT_MS, type Policy } from "./policy.ts";
import { privilegedUsers, type Ticket, TokenGate } from "./token-gate.ts";

export type TokenRequest = { atMs: number; user: string; category: Category; durationMs: number };
export type TokenResult = { outcome: "Granted"; grantedAtMs: number } | { outcome: "Refused" };

export type Cluster = {
  daemons?: number;
  admins?: readonly string[];
  retries?: number;
  retryDelayMs?: number;
  waitMs?: number;
};

const REFUSED: TokenResult = Object.freeze({ outcome: "Refused" });

/** One result for each request, in input order. */
export function simulateTokens(
  policy: Policy,
  requests: readonly TokenRequest[],
  cluster: Cluster = {},
): TokenResult[] {
  const results = requests.map(() => REFUSED);
  for (const category of CATEGORIES) simulateCategory(category, policy, requests, cluster, results);
  return results;
}

/** Within one instant: tokens come back, waiting requests are served, clients try again, then new requests arrive. */
function simulateCategory(
  category: Category,
  policy: Policy,
  requests: readonly TokenRequest[],
  { daemons = 1, admins = [], retries = 0, retryDelayMs = DEFAULT_RETRY_DELAY_MS, waitMs = DEFAULT_WAIT_MS }: Cluster,
  results: TokenResult[],
): void {
  const requestAt = (index: number): TokenRequest => requests[index] as TokenRequest;
  const arrivals = [...requests.keys()]
    .filter((index) => requestAt(index).category === category)
    .sort((a, b) => requestAt(a).atMs - requestAt(b).atMs);
  const privileged = privilegedUsers(admins);
  const refusals = new Uint32Array(requests.length);
  const returns = new FlatQueue<Ticket<number>>();
  // Every client waits the same delay, so retries fall due in the order of the refusals.
  const retrying = new Queue<{ index: number; atMs: number }>();

  const gate = new TokenGate<number>({ limits: policy[category], waitMs }, daemons, {
    granted(ticket, now): void {
      results[ticket.subject] = { outcome: "Granted", grantedAtMs: now };
      returns.push(ticket, now + requestAt(ticket.subject).durationMs);
    },
    refused({ subject: index }, now): void {
      if ((refusals[index] as number)++ < retries) retrying.enqueue({ index, atMs: now + retryDelayMs });
    },
  });

  function ask(index: number, now: number): void {
    const { user } = requestAt(index);
    gate.request(index, user, privileged.has(user), now);
  }

  for (let arrived = 0; ; ) {
    const arrival = arrivals[arrived];
    const returnAt = returns.peekValue() ?? Number.POSITIVE_INFINITY;
    const dueAt = gate.nextDueAt;
    const retryAt = retrying.peek()?.atMs ?? Number.POSITIVE_INFINITY;
    const arriveAt = arrival === undefined ? Number.POSITIVE_INFINITY : requestAt(arrival).atMs;
    const now = Math.min(returnAt, dueAt, retryAt, arriveAt);
    if (now === Number.POSITIVE_INFINITY) return;
    if (now === returnAt || now === dueAt) {
      while (returns.peekValue() === now) gate.finish(returns.pop() as Ticket<number>);
      gate.advance(now);
    } else if (now === retryAt) ask(retrying.dequeue()?.index as number, now);
    else ask(arrivals[arrived++] as number, now);
  }
}

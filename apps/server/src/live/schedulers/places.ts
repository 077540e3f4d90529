import { type Locale, type PoolLedger, PoolMap, poolLabel, type SeatRequest, usedSeats } from "@usher/engine";
import { paced } from "../../http/pace.ts";
import type { Blocker } from "../reasons.ts";
import type { LiveState } from "../state/live-state.ts";
import { messages } from "./messages.ts";
import type { BlockedJobs } from "./plan.ts";
import type { Candidate } from "./scratch-queue.ts";

/** Each place is a call to the scheduler whenever the line moves. */
const PLACES_TOLD = 20;
const HOLDERS_NAMED = 5;

interface Holder {
  user: string;
  /** Only for a checkout outside Usher. */
  host: string | undefined;
  seats: number;
}

/** A job near the head of a line, which lacks only seats. */
export interface QueuePosition {
  candidate: Candidate;
  /** From 1, among its scheduler's jobs that wait for the same pool. */
  place: number;
  pool: string;
  /** The pool that is short, which may be one that the job's own draws on, with its largest holders. */
  short: { pool: string; holders: Holder[]; otherSeats: number };
}

function describeShortage(ledger: PoolLedger): QueuePosition["short"] {
  const byName = new Map<string, Holder>();
  for (const { request, job } of ledger.grants) {
    const host = job === undefined ? request.clientHost : undefined;
    const key = JSON.stringify([request.user, host]);
    byName.set(key, { user: request.user, host, seats: (byName.get(key)?.seats ?? 0) + request.seats });
  }
  const holders = [...byName.values()]
    .sort((a, b) => b.seats - a.seats || a.user.localeCompare(b.user))
    .slice(0, HOLDERS_NAMED);
  const used = ledger.servers.reduce((sum, server) => sum + usedSeats(server), 0);
  return { pool: poolLabel(ledger), holders, otherSeats: holders.reduce((left, { seats }) => left - seats, used) };
}

function shortPool(state: LiveState, request: SeatRequest, stop: Blocker | undefined): PoolLedger | undefined {
  if (stop === undefined) {
    const { ledger } = state.pool(request);
    return request.seats > ledger.largestFit() ? ledger : undefined;
  }
  if ("code" in stop || stop.request !== request || stop.refusal.outcome !== "NoCapacity") return undefined;
  const { cause, drawnOn = request.feature } = stop.refusal;
  if (cause !== "full" && cause !== "setAside") return undefined;
  return state.pool({ vendor: request.vendor, feature: drawnOn }).ledger;
}

export async function findPositions(
  state: LiveState,
  candidates: readonly Candidate[],
  plan: BlockedJobs,
): Promise<QueuePosition[]> {
  const places: QueuePosition[] = [];
  const lengths = new Map<string, PoolMap<number>>();
  const shortages = new Map<PoolLedger, QueuePosition["short"]>();
  for await (const candidate of paced(candidates)) {
    const { scheduler, pending, requests } = candidate;
    if (pending.stage !== undefined) continue;
    const ahead = lengths.get(scheduler) ?? new PoolMap<number>();
    lengths.set(scheduler, ahead);
    for (const request of requests) {
      const place = (ahead.get(request) ?? 0) + 1;
      ahead.set(request, place);
      if (place > PLACES_TOLD || places.at(-1)?.candidate === candidate) continue;
      const ledger = shortPool(state, request, plan.get(pending));
      if (ledger === undefined) continue;
      const short = shortages.get(ledger) ?? describeShortage(ledger);
      shortages.set(ledger, short);
      places.push({ candidate, place, pool: poolLabel(request), short });
    }
  }
  return places;
}

export function describePosition({ place, pool, short }: QueuePosition, namesHolders: boolean, locale: Locale): string {
  const text = messages[locale];
  const holders = short.holders.map(({ user, host, seats }) =>
    host === undefined ? text.inJobs(user, seats) : text.outside(user, host, seats),
  );
  if (short.otherSeats > 0) holders.push(text.others(short.otherSeats));
  const standing = text.place(place, pool);
  return namesHolders && holders.length > 0 ? `${standing} ${text.holders(short.pool, holders)}` : standing;
}

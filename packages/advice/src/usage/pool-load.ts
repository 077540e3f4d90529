import type { Period } from "./totals.ts";

export interface PoolDay {
  pool: string;
  /** The most seats held at once, on all its servers together. */
  peak: number;
  /** How long every seat was held. */
  fullMs: number;
}

/** By instant: how the seats held and the seats issued change. */
type Changes = Map<number, { held: number; issued: number }>;

/** How full each pool was in a period. Seats that change hands within an instant are held once. */
export class PoolLoad {
  readonly #pools = new Map<string, Changes>();

  constructor(private readonly period: Period) {}

  add(pool: string, seats: number, from: number, to: number): void {
    this.#span(pool, "held", seats, from, to);
  }

  /** A pool is never full while none of its seats are known. */
  addIssued(pool: string, seats: number, from = this.period.from, to = this.period.to): void {
    this.#span(pool, "issued", seats, from, to);
  }

  /** The pools in which seats are held so far. */
  pools(): string[] {
    return [...this.#pools.keys()];
  }

  finish(): PoolDay[] {
    return Array.from(this.#pools, ([pool, changes]) => ({ pool, ...sweep(changes) })).filter(({ peak }) => peak > 0);
  }

  #span(pool: string, kind: "held" | "issued", seats: number, start: number, end: number): void {
    const [from, to] = [Math.max(start, this.period.from), Math.min(end, this.period.to)];
    if (from >= to) return;
    const changes: Changes = this.#pools.get(pool) ?? new Map();
    this.#pools.set(pool, changes);
    changeAt(changes, from - this.period.from)[kind] += seats;
    changeAt(changes, to - this.period.from)[kind] -= seats;
  }
}

function changeAt(changes: Changes, at: number): { held: number; issued: number } {
  const change = changes.get(at) ?? { held: 0, issued: 0 };
  changes.set(at, change);
  return change;
}

function sweep(changes: Changes): Omit<PoolDay, "pool"> {
  let [held, issued, peak, fullMs, since] = [0, 0, 0, 0, 0];
  for (const at of new Float64Array([...changes.keys()]).sort()) {
    if (issued > 0 && held >= issued) fullMs += at - since;
    const change = changeAt(changes, at);
    held += change.held;
    issued += change.issued;
    peak = Math.max(peak, held);
    since = at;
  }
  return { peak, fullMs };
}

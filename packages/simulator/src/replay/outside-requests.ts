import {
  addressOf,
  type Grant,
  holdOutside,
  type JobState,
  type Policy,
  type PoolState,
  type Refusal,
  refusalAtServer,
  releaseOutside,
  type SeatRequest,
  serverForOutside,
} from "@usher/engine";
import { type RequestTable, textAt } from "../request-table.ts";
import type { RefusalCause } from "../result-table.ts";
import { refusalCause } from "./causes.ts";
import { RowRequest } from "./row-request.ts";

/** How a replay hears what becomes of its outside requests. */
export interface OutsideListener {
  readonly now: number;
  readonly policy: Policy;
  tookSeats(row: number, grant: Grant): void;
}

interface Waiting {
  row: number;
  request: SeatRequest;
  serial: number;
}

/** The checkouts of a replay that never ask Usher: those that hold seats, and those that wait ahead of every job. */
export class OutsideRequests {
  /** By row. */
  readonly held = new Map<number, Grant>();
  readonly #waiting = new Map<number, Waiting>();
  /** By pool and by what makes them alike, in order of arrival. Those that have left stay until they reach the front. */
  readonly #lines = new Map<PoolState, Map<number | string, { entries: Waiting[]; front: number }>>();
  readonly #changed = new Set<PoolState>();
  #arrivals = 0;

  constructor(
    private readonly table: RequestTable,
    private readonly state: JobState,
    private readonly listener: OutsideListener,
  ) {}

  /** Whether seats may have come free for one that waits. */
  get isDue(): boolean {
    return this.#changed.size > 0;
  }

  get anyWaits(): boolean {
    return this.#waiting.size > 0;
  }

  has(row: number): boolean {
    return this.held.has(row) || this.#waiting.has(row);
  }

  isWaiting(row: number): boolean {
    return this.#waiting.has(row);
  }

  waitingRows(): number[] {
    return [...this.#waiting.keys()];
  }

  /** Takes the seats, or says why there are none. */
  arrive(row: number, mayWait: boolean): RefusalCause | undefined {
    const request = new RowRequest(this.table, row);
    const pool = this.state.listedPool(request);
    if (pool === undefined) return { outcome: "UnknownPool" };
    const refusal = this.#refusal(request, pool);
    if (refusal === undefined && this.#take(row, request, pool)) return undefined;
    if (mayWait && refusal?.outcome !== "PolicyDenied") this.#join({ row, request, serial: this.#arrivals++ }, pool);
    if (refusal !== undefined) return refusalCause(refusal);
    const large = pool.ledger.servers.filter((server) => server.total >= request.seats);
    const cause = large.length === 0 ? "tooLarge" : large.every(({ healthy }) => healthy) ? "full" : "unhealthy";
    return { outcome: "NoCapacity", cause };
  }

  leave(row: number): void {
    this.#waiting.delete(row);
  }

  /** Puts back one that was waiting. They must come in order of arrival. */
  restoreWaiting(row: number): void {
    const request = new RowRequest(this.table, row);
    this.#join({ row, request, serial: this.#arrivals++ }, this.state.pool(request));
  }

  release(row: number): Grant {
    const grant = this.held.get(row) as Grant;
    this.held.delete(row);
    releaseOutside(this.state, grant, this.listener.now);
    return grant;
  }

  noteChange(pool: PoolState): void {
    if (this.#lines.has(pool)) this.#changed.add(pool);
  }

  /** Gives free seats to those that wait, in order of arrival. A smaller request overtakes one that does not fit. */
  serveWaiting(): void {
    for (const pool of this.#changed) {
      for (let next = this.#firstThatFits(pool); next !== undefined; next = this.#firstThatFits(pool)) {
        this.#waiting.delete(next.row);
        this.#take(next.row, next.request, pool);
      }
    }
    this.#changed.clear();
  }

  #refusal(request: SeatRequest, { ledger }: PoolState): Refusal | undefined {
    const { policy, now } = this.listener;
    return policy.bindsDesktops
      ? refusalAtServer(policy, request, ledger.situation(policy, request, now), now)
      : undefined;
  }

  #take(row: number, request: SeatRequest, pool: PoolState): boolean {
    const server = serverForOutside(pool.ledger, request.seats, textAt(this.table, this.table.server, row));
    if (server === undefined) return false;
    const grant = holdOutside(this.state, request, addressOf(server), this.listener.now);
    this.held.set(row, grant);
    this.listener.tookSeats(row, grant);
    return true;
  }

  #join(waiting: Waiting, pool: PoolState): void {
    const lines = this.#lines.get(pool) ?? new Map();
    const { seats, user } = waiting.request;
    const key = this.listener.policy.bindsDesktops ? `${seats} ${user}` : seats;
    const line = lines.get(key) ?? { entries: [], front: 0 };
    line.entries.push(waiting);
    this.#lines.set(pool, lines.set(key, line));
    this.#waiting.set(waiting.row, waiting);
  }

  #firstThatFits(pool: PoolState): Waiting | undefined {
    const lines = this.#lines.get(pool);
    let first: Waiting | undefined;
    for (const [key, line] of lines ?? []) {
      let head = line.entries[line.front];
      while (head !== undefined && !this.#waiting.has(head.row)) head = line.entries[++line.front];
      if (head === undefined) lines?.delete(key);
      else if (
        head.serial < (first?.serial ?? Infinity) &&
        serverForOutside(pool.ledger, head.request.seats, "") &&
        !this.#refusal(head.request, pool)
      )
        first = head;
    }
    if (lines?.size === 0) this.#lines.delete(pool);
    return first;
  }
}

import { type JobReading, type PoolName, type PoolState, poolLabel, QueueReader } from "@usher/engine";
import type { RefusalCause } from "../result-table.ts";
import { UsageLogger } from "../usage-series.ts";
import { causeKey, waitingCause } from "./causes.ts";

/** Seats that stood free while jobs waited for them. The cause `full` means that every waiting job needed more than were free. */
export interface IdleSeats extends PoolName, Pick<RefusalCause, "cause" | "by"> {
  /** The other licence that the jobs waited for, where it was not this one. */
  waitsFor?: string;
  seatMs: number;
}

/** `seats` have been idle from `since`, and are not yet in the total. */
export interface IdleSoFar {
  total: IdleSeats;
  seats: number;
  since: number;
}

/** Seats that are still idle count until `endMs`, which other pools may have a say in. */
export function idleThrough(idle: readonly IdleSoFar[], endMs: number): IdleSeats[] {
  return idle
    .map(({ total, seats, since }) => ({ ...total, seatMs: total.seatMs + seats * Math.max(0, endMs - since) }))
    .filter(({ seatMs }) => seatMs > 0);
}

const TOO_FEW: RefusalCause = { outcome: "NoCapacity", cause: "full" };

/** Follows each pool's queue through a replay: its length, and the seats that it left idle. */
export class QueueWatch {
  /** Jobs waiting, by pool number. */
  readonly lengths: UsageLogger[];
  readonly #idle = new Map<string, IdleSeats>();
  readonly #spells: (IdleSoFar | undefined)[];
  readonly #changed = new Set<PoolState>();

  constructor(poolCount: number) {
    this.lengths = Array.from({ length: poolCount }, () => new UsageLogger(0));
    this.#spells = new Array(poolCount).fill(undefined);
  }

  noteChange(pool: PoolState): void {
    if (pool.isListed && (pool.jobsWaiting > 0 || this.lengths[pool.number]?.level)) this.#changed.add(pool);
  }

  /** Call once an instant is over. */
  look(reading: JobReading, atMs: number): void {
    if (this.#changed.size === 0) return;
    const reader = new QueueReader(reading);
    // What holds a job of several licences back in one pool leaves seats idle in its others.
    for (const pool of [...this.#changed])
      for (const linked of pool.linkedPools.keys())
        if (this.#spells[linked.number]?.total.waitsFor) this.noteChange(linked);
    for (const pool of this.#changed) {
      const log = this.lengths[pool.number] as UsageLogger;
      if (log.level !== pool.jobsWaiting) log.add(atMs, pool.jobsWaiting);
      this.#endSpell(pool.number, atMs);
      const { seats, obstacle } = reader.idleSeats(pool);
      if (seats === 0) continue;
      const refusal = obstacle ? waitingCause(obstacle.refusal) : TOO_FEW;
      const waitsFor =
        obstacle && reading.state.pool(obstacle.request) !== pool ? poolLabel(obstacle.request) : undefined;
      const key = `${pool.number} ${causeKey(refusal)} ${waitsFor ?? ""}`;
      const { vendor, feature } = pool.ledger;
      const total = this.#idle.get(key) ?? {
        vendor,
        feature,
        cause: refusal.cause,
        by: refusal.by,
        waitsFor,
        seatMs: 0,
      };
      this.#idle.set(key, total);
      this.#spells[pool.number] = { since: atMs, seats, total };
    }
    this.#changed.clear();
  }

  idleSoFar(): IdleSoFar[] {
    const open = new Map(this.#spells.map((spell) => [spell?.total, spell]));
    return Array.from(this.#idle.values(), (total) => {
      const { seats = 0, since = 0 } = open.get(total) ?? {};
      return { total, seats, since };
    });
  }

  #endSpell(pool: number, atMs: number): void {
    const spell = this.#spells[pool];
    if (spell !== undefined) spell.total.seatMs += spell.seats * Math.max(0, atMs - spell.since);
    this.#spells[pool] = undefined;
  }
}

import { capacity, type Pool, type Server, usedSeats } from "@usher/engine";
import {
  OUTCOME_CODES,
  percentile,
  type RefusalCause,
  type RequestTable,
  type ResultTable,
  replay,
  type Setup,
  type Summary,
  summarise,
} from "@usher/simulator";
import { fewestSeats, type Reading } from "./fewest-seats.ts";
import type { WaitTarget } from "./question.ts";

/** A pool, with the requests and the setup of its group. */
export interface PoolInGroup {
  table: RequestTable;
  setup: Setup;
  pool: Pool;
  /** The pool's own rows of the table. */
  rows: Uint32Array;
}

export interface GroupReplay {
  results: ResultTable;
  summary: Summary;
}

export interface SeatReading extends Reading {
  /** The wait at the target's percentile. Null if that request was never served. */
  waitMs: number | null;
  /** Of the whole group. */
  cost: number;
  /** What had put the late requests in the queue, the commonest first. */
  lateFor: RefusalCause[];
}

export function replayGroup(table: RequestTable, setup: Setup, onProgress?: (share: number) => void): GroupReplay {
  const replayed = replay(table, setup, { onProgress });
  return { results: replayed.results, summary: summarise(table, setup.pools, replayed) };
}

/** Replays one pool's group with other totals for one server, each total once. */
export class PoolSizer {
  readonly readings = new Map<number, SeatReading>();

  constructor(
    private readonly subject: PoolInGroup,
    private readonly server: Server,
    private readonly target: WaitTarget,
    /** Replays the group, or has that replay already. The caller may keep more of it than a reading does. */
    private readonly play: (setup: Setup, seats: number) => GroupReplay,
  ) {}

  read(seats: number): SeatReading {
    const reading = this.readings.get(seats) ?? this.#measure(seats);
    this.readings.set(seats, reading);
    return reading;
  }

  fewest(): number | null {
    return fewestSeats((seats) => this.read(seats), { today: this.server.total, floor: this.floor() });
  }

  /** With the most seats that were tried. */
  atMost(): SeatReading {
    return this.read(Math.max(...this.readings.keys()));
  }

  /** The total at which the pool just carries its mean load. */
  floor(): number {
    const { table, pool, rows } = this.subject;
    let [first, last, seatMs] = [Infinity, 0, 0];
    for (const row of rows) {
      first = Math.min(first, table.atMs[row] as number);
      last = Math.max(last, table.atMs[row] as number);
    }
    for (const row of rows) {
      const heldMs = Math.min(table.durationMs[row] as number, last - (table.atMs[row] as number));
      seatMs += (table.seats[row] as number) * heldMs;
    }
    const spare = (server: Server): number => (server === this.server ? 0 : capacity(server)) - usedSeats(server);
    const load = last > first ? seatMs / (last - first) : rows.length;
    return load - pool.servers.reduce((sum, server) => sum + spare(server), 0);
  }

  #measure(seats: number): SeatReading {
    const { setup, pool, rows } = this.subject;
    const servers = pool.servers.map((server) => (server === this.server ? { ...server, total: seats } : server));
    const pools = setup.pools.map((each) => (each === pool ? { ...pool, servers } : each));
    const { results, summary } = this.play({ ...setup, pools }, seats);

    const waits = new Float64Array(rows.length);
    const lateByCause = results.refusals.map((cause) => ({ cause, count: 0 }));
    let [count, late] = [0, 0];
    for (const row of rows) {
      const outcome = results.outcome[row];
      if (outcome !== OUTCOME_CODES.Admitted && outcome !== OUTCOME_CODES.NoCapacity) continue;
      const waitMs = outcome === OUTCOME_CODES.Admitted ? (results.waitedMs[row] as number) : Infinity;
      waits[count++] = waitMs;
      if (waitMs <= this.target.waitMs) continue;
      late++;
      const alike = lateByCause[results.waitedFor[row] as number];
      if (alike) alike.count++;
    }
    const waitMs = percentile(waits.subarray(0, count).sort(), this.target.percentile);
    const position = setup.pools.flatMap((each) => each.servers).indexOf(this.server);
    return {
      seats,
      late,
      mayBeLate: count - Math.ceil((count * this.target.percentile) / 100),
      peak: summary.servers[position]?.peak ?? 0,
      waitMs: waitMs === Infinity ? null : waitMs,
      cost: summary.cost,
      lateFor: lateByCause
        .filter(({ count }) => count > 0)
        .sort((a, b) => b.count - a.count)
        .map(({ cause }) => cause),
    };
  }
}

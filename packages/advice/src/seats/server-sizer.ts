import { capacity, LIMITS, ownSeats, type Server, usedSeats } from "@usher/engine";
import { percentile } from "@usher/simulator";
import { type Observed, perYear } from "../observed-days.ts";
import { cheapestSeats } from "./cheapest-seats.ts";
import { fewestSeats, meetsTarget, type Reading } from "./fewest-seats.ts";
import type { PoolTrials, SeatTotals, Trial } from "./pool-trials.ts";
import { seatsWanted } from "./seats-wanted.ts";

export function isPrepaid({ costPerSeatHour }: Server): boolean {
  return costPerSeatHour === 0;
}

/** Searches among the totals of one server, while the pool's others keep theirs in `totals`. */
export class ServerSizer {
  readonly readings = new Map<number, Trial & Reading>();
  readonly #position: number;
  #mostTried = 0;

  constructor(
    private readonly trials: PoolTrials,
    readonly server: Server,
    private readonly totals: SeatTotals,
  ) {
    this.#position = trials.subject.pool.servers.indexOf(server);
  }

  totalsWith(seats: number): SeatTotals {
    return this.totals.with(this.#position, seats);
  }

  read(seats: number): Trial & Reading {
    const trial = this.trials.with(this.totalsWith(seats));
    const reading = { ...trial, seats, peak: trial.peaks[this.#position] as number };
    this.readings.set(seats, reading);
    return reading;
  }

  fewest(): number | null {
    const wanted = seatsWanted(this.trials.subject, this.trials.options.today.results);
    const elsewhere = this.#spareElsewhere();
    return fewestSeats((seats) => this.#probe(seats), {
      today: this.totals[this.#position] as number,
      floor: this.floor(),
      seatsFor: (lateShare) => percentile(wanted, 100 * (1 - lateShare)) - elsewhere,
    });
  }

  /** The total, from `fewest` up, at which owned and metered seats together cost least a year. */
  cheapest(fewest: number, price: number, observed: Observed): number {
    const metered = (seats: number): number => perYear(this.read(seats).cost, observed);
    // Further seats cannot save more than all the metered use costs. Free ones are sought only among today's.
    const most = price > 0 ? fewest + Math.floor(metered(fewest) / price) : Math.max(fewest, ownSeats(this.server));
    const cost = (seats: number): number =>
      meetsTarget(this.#probe(seats)) ? seats * price + metered(seats) : Infinity;
    return cheapestSeats(cost, { least: fewest, most: Math.min(LIMITS.seats, most) }, [...this.readings.keys()]);
  }

  /** With the most seats that were tried. */
  atMost(): Trial {
    return this.read(this.#mostTried);
  }

  /** The total at which the pool just carries its mean load. */
  floor(): number {
    const { table, rows, seatsAt } = this.trials.subject;
    let [first, last, seatMs] = [Infinity, 0, 0];
    for (const row of rows) {
      first = Math.min(first, table.atMs[row] as number);
      last = Math.max(last, table.atMs[row] as number);
    }
    for (const row of rows) {
      const heldMs = Math.min(table.durationMs[row] as number, last - (table.atMs[row] as number));
      seatMs += seatsAt(row) * heldMs;
    }
    return (last > first ? seatMs / (last - first) : rows.length) - this.#spareElsewhere();
  }

  #probe(seats: number): Reading {
    this.#mostTried = Math.max(this.#mostTried, seats);
    const probed = this.trials.probe(this.totalsWith(seats));
    return "peaks" in probed ? this.read(seats) : { ...probed, seats, peak: seats };
  }

  /** The free seats of the pool's other servers, less those of this one that are taken from the start. */
  #spareElsewhere(): number {
    const spare = (server: Server, at: number): number =>
      (server === this.server ? 0 : capacity({ ...server, total: this.totals[at] as number })) - usedSeats(server);
    return this.trials.subject.pool.servers.reduce((sum, server, at) => sum + spare(server, at), 0);
  }
}

import { type Calendar, HOUR_MS, type Outcome } from "@usher/engine";
import { type PoolDay, PoolLoad } from "./pool-load.ts";
import type { Stray, StrayUse } from "./strays.ts";
import type { Period } from "./totals.ts";
import { addTo, FIRST_HOUR, MEASURE } from "./totals.ts";

/** One request of a job, or one outside checkout. Times are epoch milliseconds. */
export interface Asker {
  project: string;
  user: string;
  groups: readonly string[];
  /** `vendor:feature`. */
  pool: string;
  outside: boolean;
  /** Shared by the requests of a job of several. */
  job?: string;
  /** These are the seats that a job's request in another pool draws. */
  isDrawn?: boolean;
}

export interface SeatsHeld extends Asker {
  /** `host:port`. */
  server: string;
  seats: number;
  costPerSeatHour: number;
  waitedMs: number;
  admittedAt: number;
  /** Seat-hours run from here. Absent if it never ran. */
  startedAt?: number;
  endedAt: number;
  neverCheckedOut?: boolean;
  /** Its start is counted elsewhere, or has not come yet. */
  isTimeOnly?: boolean;
  /** Of an outside checkout: what each of its seats draws. Those seats are checkouts of their own. */
  draws?: readonly { pool: string; seats: number }[];
  stray?: Pick<Stray, "kind" | "where">;
}

export interface SeatsRefused extends Asker {
  outcome: Exclude<Outcome, "Admitted">;
}

/**
 * In a line's `repeats`: another line has counted its jobs, in the whole site, in the same pool or on the same server.
 * `drawn`: a line of a product has counted its seats too, so beyond its own pool only its cost counts.
 */
export const REPEATS = { site: 1, pool: 2, server: 4, drawn: 8 } as const;

/**
 * One day's sums, by column, so that a year is quick to store and to add up. There is a line for each project, user,
 * list of groups, pool and server. Its cells end at its `cellEnds`, and are its measures that are not 0, in order.
 */
export interface DayTotals {
  day: number;
  texts: string[];
  /** Each a list of positions in `texts`, as the names below are. */
  groupLists: number[][];
  project: Uint32Array;
  user: Uint32Array;
  groups: Uint32Array;
  pool: Uint32Array;
  /** The empty text for a refusal. */
  server: Uint32Array;
  repeats: Uint8Array;
  cellEnds: Uint32Array;
  measures: Uint8Array;
  values: Float64Array;
  pools: PoolDay[];
  strays?: StrayUse[];
}

interface Line {
  asker: Asker;
  server: string;
  repeats: number;
  sums: number[];
}

const REFUSED_AS = {
  NoCapacity: MEASURE.unserved,
  PolicyDenied: MEASURE.denied,
  ThrottleDeferred: MEASURE.throttled,
  UnknownPool: MEASURE.unknownPool,
} as const;

function codeIn(codes: Map<string, number>, text: string): number {
  return codes.get(text) ?? codes.set(text, codes.size).size - 1;
}

function lineIn(lines: Map<string, Line>, asker: Asker, server: string, repeats: number): Line {
  // No name holds a NUL.
  const key = `${repeats}\0${asker.project}\0${asker.user}\0${asker.pool}\0${server}\0${asker.groups.join("\0")}`;
  let line = lines.get(key);
  if (line === undefined) {
    line = { asker, server, repeats, sums: [] };
    lines.set(key, line);
  }
  return line;
}

/** Sums one day, of a replay or of the live history. Only the part of a holding that lies in the day counts. */
export class DayCounter {
  readonly load: PoolLoad;
  readonly #hours: (Period & { measure: number })[] = [];
  readonly #lines = new Map<string, Line>();
  readonly #placesOfJobs = new Map<string, { pool: string; server: string }[]>();
  /** The part of the outside checkouts in pools that are drawn on that the products' checkouts account for. */
  readonly #drawnOutside = new Map<string, Line>();
  readonly #strays: StrayUse[] = [];

  constructor(
    calendar: Calendar,
    private readonly day: number,
    private readonly period: Period,
  ) {
    this.load = new PoolLoad(period);
    let from = period.from;
    for (const { hour, ms } of calendar.hours(period.from, period.to)) {
      this.#hours.push({ from, to: from + ms, measure: FIRST_HOUR + hour });
      from += ms;
    }
  }

  addHeld(held: SeatsHeld): void {
    const { user, groups, pool, seats, admittedAt, startedAt, endedAt, server, stray } = held;
    const { from, to } = this.period;
    const counts = startedAt !== undefined && startedAt >= from && startedAt < to && !held.isTimeOnly;
    const repeats = (counts ? this.#repeats(held, server) : 0) | (held.isDrawn ? REPEATS.drawn : 0);
    this.#addUse(lineIn(this.#lines, held, server, repeats).sums, held, counts);
    this.load.add(pool, seats, admittedAt, endedAt);
    for (const draw of held.draws ?? []) {
      const drawn = { ...held, pool: draw.pool, seats: seats * draw.seats, costPerSeatHour: 0 };
      this.#addUse(lineIn(this.#drawnOutside, drawn, server, 0).sums, drawn, counts);
    }
    const seatMs = stray ? seats * overlapMs(this.period, admittedAt, endedAt) : 0;
    if (stray && seatMs > 0) this.#strays.push({ ...stray, user, groups, pool, server, seatMs });
  }

  #addUse(sums: number[], held: SeatsHeld, counts: boolean): void {
    const { seats, admittedAt, startedAt, endedAt, outside } = held;
    if (counts) countStart(sums, held);
    if (startedAt === undefined || held.neverCheckedOut) {
      addTo(sums, MEASURE.unusedSeatMs, seats * overlapMs(this.period, admittedAt, endedAt));
    }
    if (startedAt === undefined) return;

    const seatMs = seats * overlapMs(this.period, startedAt, endedAt);
    addTo(sums, MEASURE.seatMs, seatMs);
    addTo(sums, MEASURE.cost, (seatMs / HOUR_MS) * held.costPerSeatHour);
    if (outside) addTo(sums, MEASURE.outsideSeatMs, seatMs);
    for (const hour of this.#hours) {
      if (hour.from >= endedAt) break;
      if (hour.to > startedAt) addTo(sums, hour.measure, seats * overlapMs(hour, startedAt, endedAt));
    }
  }

  addRefused(refused: SeatsRefused): void {
    const sums = lineIn(this.#lines, refused, "", this.#repeats(refused, "")).sums;
    if (refused.outside) addTo(sums, MEASURE.foundNoSeat, 1);
    if (!refused.outside || refused.outcome === "UnknownPool") addTo(sums, REFUSED_AS[refused.outcome], 1);
  }

  finish(): DayTotals {
    this.#separateDrawnOutside();
    const lines = [...this.#lines.values()];
    const texts = new Map<string, number>();
    const groupLists = new Map<string, number>();
    const column = (read: (line: Line) => string, codes = texts): Uint32Array =>
      new Uint32Array(lines.map((line) => codeIn(codes, read(line))));
    const groups = column(({ asker }) => asker.groups.join("\0"), groupLists);
    const measures: number[] = [];
    const values: number[] = [];
    const cellEnds = lines.map(({ sums }) => {
      // `forEach` passes over the measures that were never set.
      sums.forEach((value, measure) => {
        if (value === 0) return;
        measures.push(measure);
        values.push(value);
      });
      return values.length;
    });
    return {
      day: this.day,
      project: column(({ asker }) => asker.project),
      user: column(({ asker }) => asker.user),
      pool: column(({ asker }) => asker.pool),
      server: column(({ server }) => server),
      groups,
      groupLists: Array.from(groupLists.keys(), (list) =>
        [...new Set(list.split("\0"))].map((name) => codeIn(texts, name)),
      ),
      texts: [...texts.keys()],
      repeats: new Uint8Array(lines.map(({ repeats }) => repeats)),
      cellEnds: new Uint32Array(cellEnds),
      measures: new Uint8Array(measures),
      values: new Float64Array(values),
      pools: this.load.finish(),
      strays: this.#strays,
    };
  }

  /** Nothing ties a desktop's two checkouts together, so they are matched by user and server, as far as both go. */
  #separateDrawnOutside(): void {
    for (const [key, expected] of this.#drawnOutside) {
      const seen = this.#lines.get(key)?.sums;
      if (seen === undefined) continue;
      const drawn = lineIn(this.#lines, expected.asker, expected.server, REPEATS.drawn).sums;
      expected.sums.forEach((value, measure) => {
        const moved = Math.min(value, seen[measure] ?? 0);
        addTo(seen, measure, -moved);
        addTo(drawn, measure, moved);
      });
    }
  }

  #repeats({ job, pool, isDrawn = false }: Asker, server: string): number {
    if (job === undefined) return 0;
    const key = `${server === ""} ${isDrawn} ${job}`;
    const earlier = this.#placesOfJobs.get(key) ?? [];
    let repeats = 0;
    for (const place of earlier) {
      repeats |=
        REPEATS.site | (place.pool === pool ? REPEATS.pool : 0) | (place.server === server ? REPEATS.server : 0);
    }
    if (repeats !== (REPEATS.site | REPEATS.pool | REPEATS.server))
      this.#placesOfJobs.set(key, [...earlier, { pool, server }]);
    return repeats;
  }
}

function overlapMs({ from, to }: Period, start: number, end: number): number {
  return Math.max(0, Math.min(to, end) - Math.max(from, start));
}

function countStart(sums: number[], { outside, waitedMs }: SeatsHeld): void {
  if (outside) {
    addTo(sums, MEASURE.checkouts, 1);
    return;
  }
  addTo(sums, MEASURE.jobs, 1);
  addTo(sums, MEASURE.admitted, 1);
  addTo(sums, MEASURE.waitMs, waitedMs);
  addTo(sums, MEASURE.maxWaitMs, waitedMs);
  if (waitedMs > 0) addTo(sums, MEASURE.waited, 1);
}

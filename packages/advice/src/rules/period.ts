import { HOUR_MS, type Pool } from "@usher/engine";
import {
  isAdmitted,
  isOutside,
  type Replayed,
  type RequestTable,
  replay,
  type Setup,
  usedMsAt,
} from "@usher/simulator";
import { jobLeaders, pickRows, rowsWhere } from "../request-rows.ts";
import { noScore, type Score } from "./score.ts";

/** The whole of a history or a half of it, replayed by itself and scored for each group of pools. */
export class Period {
  readonly today: Replayed;
  readonly todaysScores: Score[];
  readonly #pools: readonly Pool[];
  readonly #prices: number[];

  constructor(
    private readonly table: RequestTable,
    private readonly groupAt: Uint32Array,
    private readonly groupCount: number,
    todaysSetup: Setup,
  ) {
    this.#pools = todaysSetup.pools;
    this.#prices = todaysSetup.pools.flatMap(({ servers }) => servers.map(({ costPerSeatHour }) => costPerSeatHour));
    this.today = replay(table, todaysSetup);
    this.todaysScores = this.score(this.today);
  }

  play(setup: Setup): Replayed {
    return replay(this.table, setup);
  }

  score({ results, endMs }: Replayed): Score[] {
    const { table } = this;
    const tables = { table, results, endMs, pools: this.#pools };
    const today = this.today.results;
    const scores = Array.from({ length: this.groupCount }, noScore);
    for (let row = 0; row < table.count; row++) {
      const score = scores[this.groupAt[row] as number] as Score;
      if (!isAdmitted(results, row)) {
        if (results.outcome[row] !== today.outcome[row]) score.harmed++;
        continue;
      }
      const price = this.#prices[results.detail[row] as number] as number;
      const waitedMs = results.waitedMs[row] as number;
      score.cost += (((table.seats[row] as number) * usedMsAt(tables, row)) / HOUR_MS) * price;
      if (!isOutside(table, row)) {
        score.waitMs += waitedMs;
        score.admitted++;
      } else if (isAdmitted(today, row) && waitedMs > (today.waitedMs[row] as number)) score.harmed++;
    }
    return scores;
  }

  /** Cut at the middle of its time, and also at its middle job where the jobs bunch up. No job is cut in two. */
  halves(todaysSetup: Setup): Period[] {
    const { table } = this;
    const leaders = jobLeaders(table);
    const askedAt = Float64Array.from(leaders, (leader) => table.atMs[leader] as number);
    const times = askedAt.toSorted();
    const midTime = ((times[0] ?? 0) + (times.at(-1) ?? 0)) / 2;
    const isEven = Math.abs(times.findIndex((time) => time >= midTime) / table.count - 0.5) < 0.1;
    const cuts = isEven ? [midTime] : [midTime, times[table.count >> 1] ?? 0];
    return cuts
      .flatMap((cut) =>
        [true, false].map((isFirst) => rowsWhere(table, (row) => (askedAt[row] as number) < cut === isFirst)),
      )
      .filter((rows) => rows.length > 0 && rows.length < table.count)
      .map((rows) => {
        const groupAt = rows.map((row) => this.groupAt[row] as number);
        return new Period(pickRows(table, rows), groupAt, this.groupCount, todaysSetup);
      });
  }
}

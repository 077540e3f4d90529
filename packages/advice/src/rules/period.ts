import type { Edit } from "@usher/engine";
import { costAt, isAdmitted, isOutside, pickRows, type ReplayTables, type RequestTable } from "@usher/simulator";
import { jobLeaders } from "../request-rows.ts";
import type { Site } from "../site.ts";
import { noScore, type Score } from "./score.ts";

/** The jobs that were asked for from one time up to another. Each period is replayed by itself. */
export type Period = readonly [fromMs: number, toMs: number];

export const WHOLE: Period = [-Infinity, Infinity];

/** One replay: a group of pools in a period, under today's policy with these edits. */
export interface Play {
  group: number;
  period: Period;
  edits: Edit[];
}

/** Cuts a site's requests by group and by period. No job is cut in two. */
export class Periods {
  readonly #askedAt: Float64Array;
  readonly #tables = new Map<string, RequestTable>();

  constructor(private readonly site: Site) {
    const { table } = site.basis.workload;
    this.#askedAt = Float64Array.from(jobLeaders(table), (leader) => table.atMs[leader] as number);
  }

  tableOf(group: number, period: Period): RequestTable {
    const key = `${group} ${period}`;
    const table = this.#tables.get(key) ?? pickRows(this.site.basis.workload.table, this.#rowsOf(group, period));
    this.#tables.set(key, table);
    return table;
  }

  /** Cut at the middle of the time, and also at the middle job where the jobs bunch up. */
  halves(): Period[] {
    const times = this.#askedAt.toSorted();
    const first = times[0] ?? 0;
    const midTime = (first + (times.at(-1) ?? 0)) / 2;
    const isEven = Math.abs(times.findIndex((time) => time >= midTime) / times.length - 0.5) < 0.1;
    const cuts = isEven ? [midTime] : [midTime, times[times.length >> 1] ?? 0];
    return cuts
      .filter((cut) => cut > first)
      .flatMap((cut): Period[] => [
        [-Infinity, cut],
        [cut, Infinity],
      ]);
  }

  #rowsOf(group: number, [from, to]: Period): Uint32Array {
    const { rows = new Uint32Array() } = this.site.groups[group] ?? {};
    return rows.filter((row) => (this.#askedAt[row] as number) >= from && (this.#askedAt[row] as number) < to);
  }
}

export function scoreOf(played: ReplayTables, { results: today }: ReplayTables): Score {
  const { table, results } = played;
  const score = noScore();
  for (let row = 0; row < table.count; row++) {
    if (!isAdmitted(results, row)) {
      if (results.outcome[row] !== today.outcome[row]) score.harmed++;
      continue;
    }
    const waitedMs = results.waitedMs[row] as number;
    score.cost += costAt(played, row);
    if (!isOutside(table, row)) {
      score.waitMs += waitedMs;
      score.admitted++;
    } else if (isAdmitted(today, row) && waitedMs > (today.waitedMs[row] as number)) score.harmed++;
  }
  return score;
}

import { type Locale, type Pool, type PoolName, poolLabel } from "@usher/engine";
import { foundNoSeat, isAdmitted, isOutside, type ResultTable } from "@usher/simulator";
import { messages } from "../messages.ts";
import type { GroupPart } from "../site.ts";

/** The requests of one pool that fare worse with other seats than with today's. A target may allow that, and still be met. */
export interface Harm extends PoolName {
  /** Desktop checkouts that find a seat at once today, and then do not. */
  lostSeat: number;
  /** Those that wait today, and then wait longer or give up. */
  waitLonger: number;
  /** Requests of jobs that start today, and then never do. */
  neverStart: number;
}

type HarmKind = Exclude<keyof Harm, keyof PoolName>;

function harmAt({ table }: GroupPart, today: ResultTable, then: ResultTable, row: number): HarmKind | undefined {
  if (!isAdmitted(today, row)) return undefined;
  const isRefused = !isAdmitted(then, row);
  if (!isOutside(table, row)) return isRefused ? "neverStart" : undefined;
  if (!isRefused && (then.waitedMs[row] as number) <= (today.waitedMs[row] as number)) return undefined;
  return foundNoSeat(today, row) ? "waitLonger" : "lostSeat";
}

/** In every pool of the group, since fewer seats in one move the jobs of those tied to it. */
export function findHarms(part: GroupPart, today: ResultTable, then: ResultTable): Harm[] {
  const harms = new Map<Pool, Harm>();
  for (let row = 0; row < part.table.count; row++) {
    const kind = harmAt(part, today, then, row);
    if (kind === undefined) continue;
    const pool = part.poolOf(row) as Pool;
    const { vendor, feature } = pool;
    const harm = harms.get(pool) ?? { vendor, feature, lostSeat: 0, waitLonger: 0, neverStart: 0 };
    harms.set(pool, harm);
    harm[kind]++;
  }
  return [...harms.values()];
}

/** Undefined if there are none. */
export function describeHarms(harms: readonly Harm[], locale: Locale): string | undefined {
  const t = messages[locale];
  return harms.length === 0 ? undefined : t.harms(harms.map((harm) => t.harm(poolLabel(harm), harm)));
}

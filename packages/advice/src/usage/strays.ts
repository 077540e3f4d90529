import { HOUR_MS } from "@usher/engine";
import type { UsageFilter } from "./totals.ts";

/** Seats that a job took beyond what it asked for, or that were taken on a compute node with no admission. */
export interface Stray {
  kind: "overdrawn" | "undeclared";
  user: string;
  pool: string;
  /** The scheduler's name for an overdrawn job, and otherwise the node. */
  where: string;
}

export interface StrayUse extends Stray {
  groups: readonly string[];
  server: string;
  seatMs: number;
}

export interface StrayRow extends Stray {
  seatHours: number;
}

/** Of a filter's fields, those that an outside checkout can pass. It has no project. */
export function passesAsOutside(
  { user, pool, groups }: { user: string; pool: string; groups: readonly string[] },
  filter: UsageFilter,
): boolean {
  const inGroup = filter.group === undefined || (groups.length > 0 ? groups : [""]).includes(filter.group);
  return !filter.project && user === (filter.user ?? user) && pool === (filter.pool ?? pool) && inGroup;
}

/** The most seat-hours first. */
export function strayRows(uses: readonly StrayUse[], filter: UsageFilter): StrayRow[] {
  const rows = new Map<string, StrayRow>();
  for (const use of uses) {
    const { kind, user, pool, where, server, seatMs } = use;
    if (!passesAsOutside(use, filter) || server !== (filter.server ?? server)) continue;
    const key = [kind, user, pool, where].join("\0");
    const row = rows.get(key) ?? { kind, user, pool, where, seatHours: 0 };
    row.seatHours += seatMs / HOUR_MS;
    rows.set(key, row);
  }
  return [...rows.values()].sort((a, b) => b.seatHours - a.seatHours);
}

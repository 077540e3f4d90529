import { calendarOf, QUARTER_HOUR_MS } from "../../calendar.ts";
import type { Policy } from "../../decide/policy.ts";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import { canHoldBack, rising } from "./profiles.ts";
import { type Sensitivity, sensitivityOf } from "./sensitivity.ts";

type Edges = Pick<Sensitivity, "dayEdges" | "instants">;
const edgesByPolicy = new WeakMap<Policy["compiled"], Edges>();

function edgesOf({ compiled, reservationsByPool }: Policy): Edges {
  let edges = edgesByPolicy.get(compiled);
  if (edges === undefined) {
    const reads = [...compiled.filter(canHoldBack), ...[...reservationsByPool.values()].flat()].map(sensitivityOf);
    edges = {
      dayEdges: rising(reads.flatMap(({ dayEdges }) => dayEdges)),
      instants: rising(reads.flatMap(({ instants }) => instants)),
    };
    edgesByPolicy.set(compiled, edges);
  }
  return edges;
}

/** Until this instant, the clock lets no waiting job in. */
export function nextClockChange(policy: Policy, now: number): number {
  const { dayEdges, instants } = edgesOf(policy);
  const calendar = calendarOf(policy.timeZone);
  const nextMonth = policy.spendingFacts.size > 0 ? calendar.monthStart(now, 1) : Infinity;
  const instant = Math.min(nextMonth, instants.find((each) => each > now) ?? Infinity);
  if (dayEdges.length === 0) return instant;
  const { minuteOfDay } = policy.clock(now);
  const edge = dayEdges.find((each) => each > minuteOfDay) ?? (dayEdges[0] as number) + DAY_MS / MINUTE_MS;
  const atEdge = (Math.floor(now / MINUTE_MS) + edge - minuteOfDay) * MINUTE_MS;
  const keepsOffset = Math.abs(calendar.wallTime(atEdge) - calendar.wallTime(now) - (atEdge - now)) < MINUTE_MS;
  const nextQuarter = (Math.floor(now / QUARTER_HOUR_MS) + 1) * QUARTER_HOUR_MS;
  return Math.min(instant, atEdge, keepsOffset ? Infinity : nextQuarter);
}

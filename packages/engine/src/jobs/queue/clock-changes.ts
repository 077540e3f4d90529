import { calendarOf, QUARTER_HOUR_MS } from "../../calendar.ts";
import type { Policy } from "../../decide/policy.ts";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import { type Dependencies, dependenciesOf, sortedUnique } from "./dependencies.ts";
import { canHoldBack } from "./profiles.ts";

type Edges = Pick<Dependencies, "minutesOfDay" | "instants">;
const edgesByPolicy = new WeakMap<Policy["compiled"], Edges>();

function edgesOf({ compiled, reservationsByPool }: Policy): Edges {
  let edges = edgesByPolicy.get(compiled);
  if (edges === undefined) {
    const reads = [...compiled.filter(canHoldBack), ...[...reservationsByPool.values()].flat()].map(dependenciesOf);
    edges = {
      minutesOfDay: sortedUnique(reads.flatMap(({ minutesOfDay }) => minutesOfDay)),
      instants: sortedUnique(reads.flatMap(({ instants }) => instants)),
    };
    edgesByPolicy.set(compiled, edges);
  }
  return edges;
}

/** The next instant at which a rule's or reservation's answer may change through the clock alone. */
export function nextClockChange(policy: Policy, now: number): number {
  const { minutesOfDay, instants } = edgesOf(policy);
  const calendar = calendarOf(policy.timeZone);
  const nextMonth = policy.spendingFacts.size > 0 ? calendar.monthStart(now, 1) : Infinity;
  const instant = Math.min(nextMonth, instants.find((each) => each > now) ?? Infinity);
  if (minutesOfDay.length === 0) return instant;
  const { minuteOfDay } = policy.clock(now);
  const edge = minutesOfDay.find((each) => each > minuteOfDay) ?? (minutesOfDay[0] as number) + DAY_MS / MINUTE_MS;
  const atEdge = (Math.floor(now / MINUTE_MS) + edge - minuteOfDay) * MINUTE_MS;
  // If the clocks change before then, `atEdge` is wrong: look again each quarter of an hour.
  const keepsOffset = Math.abs(calendar.wallTime(atEdge) - calendar.wallTime(now) - (atEdge - now)) < MINUTE_MS;
  const nextQuarter = (Math.floor(now / QUARTER_HOUR_MS) + 1) * QUARTER_HOUR_MS;
  return Math.min(instant, atEdge, keepsOffset ? Infinity : nextQuarter);
}

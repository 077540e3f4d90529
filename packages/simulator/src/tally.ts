import { type CountedServer, type Decision, usedSeats } from "@usher/engine";
import { type UsageLog, UsageLogger } from "./usage-series.ts";

export interface Hits {
  /** Requests that a rule matched, or that were charged to a reservation. */
  matched: number;
  /** Requests that it refused, placed or throttled. */
  decided: number;
}

/** What a replay counts on the way, because its results do not show it. */
export interface Tallied {
  rules: Map<string, Hits>;
  reservations: Map<string, Hits>;
  /** By server number. */
  usedAtStart: readonly number[];
  peaks: number[];
  usage: UsageLog[] | undefined;
}

/** Of one group of pools. */
export class Tally {
  private readonly rules = new Map<string, Hits>();
  private readonly reservations = new Map<string, Hits>();
  private readonly usedAtStart: readonly number[];
  private readonly peaks: number[];
  private readonly usage: UsageLogger[] | undefined;

  constructor(
    private readonly servers: readonly CountedServer[],
    keepUsage: boolean,
  ) {
    this.usedAtStart = servers.map(usedSeats);
    this.peaks = [...this.usedAtStart];
    this.usage = keepUsage ? this.peaks.map((initial) => new UsageLogger(initial)) : undefined;
  }

  countDecision(decision: Decision): void {
    const { matchedRuleIds, decidedBy } = decision;
    for (const id of matchedRuleIds) hitsFor(this.rules, id).matched++;
    const isReserved = decision.outcome === "NoCapacity" && decision.cause === "reserved";
    if (decidedBy !== undefined) hitsFor(isReserved ? this.reservations : this.rules, decidedBy).decided++;
    if (decision.outcome !== "Admitted") return;
    const { throttle, reservationId } = decision;
    if (throttle !== undefined && throttle.ruleId !== decidedBy) hitsFor(this.rules, throttle.ruleId).decided++;
    if (reservationId !== undefined) hitsFor(this.reservations, reservationId).matched++;
  }

  /** Call whenever seats were booked on the server or released. */
  readServer(number: number, now: number): void {
    const used = usedSeats(this.servers[number] as CountedServer);
    if (used > (this.peaks[number] as number)) this.peaks[number] = used;
    this.usage?.[number]?.add(now, used);
  }

  finish(): Tallied {
    const { rules, reservations, usedAtStart, peaks } = this;
    return { rules, reservations, usedAtStart, peaks, usage: this.usage?.map((log) => log.finish()) };
  }
}

function hitsFor(counts: Map<string, Hits>, id: string): Hits {
  let hits = counts.get(id);
  if (hits === undefined) {
    hits = { matched: 0, decided: 0 };
    counts.set(id, hits);
  }
  return hits;
}

/** `serverPositions` say where each tally's servers stand among all. */
export function joinTallies(
  parts: readonly { tally: Tallied; serverPositions: readonly number[] }[],
  keepUsage: boolean,
): Tallied {
  const size = parts.reduce((sum, { serverPositions }) => sum + serverPositions.length, 0);
  const [usedAtStart, peaks] = [new Array<number>(size), new Array<number>(size)];
  const usage = keepUsage ? new Array<UsageLog>(size) : undefined;
  const joined = { rules: new Map<string, Hits>(), reservations: new Map<string, Hits>(), usedAtStart, peaks, usage };
  for (const { tally, serverPositions } of parts) {
    for (const kind of ["rules", "reservations"] as const) {
      for (const [id, { matched, decided }] of tally[kind]) {
        const hits = hitsFor(joined[kind], id);
        hits.matched += matched;
        hits.decided += decided;
      }
    }
    for (const [number, position] of serverPositions.entries()) {
      usedAtStart[position] = tally.usedAtStart[number] as number;
      peaks[position] = tally.peaks[number] as number;
      if (usage) usage[position] = tally.usage?.[number] as UsageLog;
    }
  }
  return joined;
}

import { type Coverage, DAY_MS, HOUR_MS, nextMinute, PoolMap, type PoolName, type TimedRequest } from "@usher/engine";
import { type History, SIMULATION_LIMITS } from "@usher/simulator";
import { batches, paced } from "../http/pace.ts";
import type { Period, RecordedHolding } from "./activity.ts";
import { BATCH_ROWS } from "./batches.ts";
import { watchedPools } from "./coverage.ts";
import { type HistorySupplies, readHoldings } from "./holdings.ts";
import type { Watch } from "./watches.ts";
import { type Wish, Wishes } from "./wishes.ts";

/** For a pool in which no job has been seen to finish. */
const USUAL_DURATION_MS = HOUR_MS;
/** A job that was turned away may ask again, so reading goes on this long after the period. */
const LONGEST_PENDING_MS = 8 * DAY_MS;

export interface Traffic extends History {
  /** In order of arrival. Past a replay's limit reading stops, a little over it. */
  requests: TimedRequest[];
  coverage: Coverage;
}

export interface TrafficQuery extends Period {
  now: number;
  /** Leaves the jobs out. */
  onlyOutside: boolean;
  /** All that are on record. */
  watches: readonly Watch[];
}

/** Every field is there from the start, since a spread or a later addition makes each of a million objects slow. */
function timedRequest(
  { request, outside, server, priority, timeLimitMs }: RecordedHolding,
  atMs: number,
): TimedRequest {
  const { vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project } = request;
  return {
    vendor,
    feature,
    user,
    clientHost,
    clientAddress,
    seats,
    groups,
    queue,
    project,
    atMs,
    queueMs: 0,
    durationMs: undefined,
    job: undefined,
    priority,
    amendments: undefined,
    timeLimitMs,
    giveUpMs: undefined,
    recordedWaitMs: undefined,
    outside: outside || undefined,
    server: outside ? server : undefined,
  };
}

/** A holding has its last priority and what each change was from; a request its first and what each change is to. */
function setPriorities(
  request: TimedRequest,
  { priority = 0, priorityChanges }: RecordedHolding,
  askedAt: number,
): void {
  const changes = priorityChanges?.filter(({ at }) => at >= askedAt);
  if (!changes?.[0]) return;
  request.priority = changes[0].from;
  request.amendments = changes.map(({ at }, index) => ({
    afterMs: at - askedAt,
    priority: changes[index + 1]?.from ?? priority,
    timeLimitMs: request.timeLimitMs,
  }));
}

/** Turns wishes into requests, and gives a duration to those that have none on record. */
class JobRequests {
  readonly estimated = new PoolMap<PoolName & { requests: number }>();
  private readonly durations = new PoolMap<number[]>();
  private readonly neverRan: TimedRequest[] = [];

  constructor(
    private readonly from: number,
    private readonly now: number,
  ) {}

  of({ askedAt: firstAskedAt, holdings }: Wish): TimedRequest[] {
    const askedAt = Math.max(firstAskedAt, this.from);
    return holdings.map((holding) => {
      const request = timedRequest(holding, askedAt - this.from);
      if (holdings.length > 1) request.job = holdings[0]?.jobId;
      setPriorities(request, holding, askedAt);
      this.fillIn(request, holding, askedAt);
      return request;
    });
  }

  /** Gives the requests that never ran their pool's median duration. */
  estimateTheRest(): void {
    const medians = new PoolMap<number>();
    for (const request of this.neverRan) {
      let median = medians.get(request);
      if (median === undefined) {
        const sorted = Float64Array.from(this.durations.get(request) ?? []).sort();
        median = sorted[sorted.length >> 1] ?? USUAL_DURATION_MS;
        medians.set(request, median);
      }
      this.estimate(request, median);
    }
  }

  private fillIn(request: TimedRequest, holding: RecordedHolding, askedAt: number): void {
    const inPeriod = (at: number | undefined): number | undefined => at && Math.max(at, this.from);
    const { endedAt, ending } = holding;
    const admittedAt = inPeriod(holding.admittedAt);
    const startedAt = inPeriod(holding.startedAt);
    const dispatchedAt = inPeriod(holding.dispatchedAt) ?? startedAt;
    if (admittedAt === undefined || Wishes.wasTurnedAway(holding)) {
      // One that a rule denied, or whose seats were taken from it, would have waited as long as any other.
      if (ending === "noSeat" || ending === "left") request.giveUpMs = Math.max(0, (endedAt as number) - askedAt);
      this.neverRan.push(request);
      return;
    }
    request.recordedWaitMs = Math.max(0, admittedAt - askedAt);
    request.queueMs = Math.max(0, (dispatchedAt ?? admittedAt) - admittedAt);
    if (endedAt === undefined) {
      // It is taken to end at its next whole hour. Without an end, every job that a draft put behind it would be refused.
      const hoursRun = Math.max(0, this.now - admittedAt - request.queueMs) / HOUR_MS;
      this.estimate(request, (Math.floor(hoursRun) + 1) * HOUR_MS);
    } else if (startedAt === undefined) {
      // It held its seats without ever asking to start, which the simulator can only show as a job that queues.
      request.queueMs = Math.max(0, endedAt - admittedAt - 1);
      request.durationMs = 1;
    } else {
      request.durationMs = Math.max(1, endedAt - startedAt);
      const inPool = this.durations.get(request) ?? [];
      if (inPool.push(request.durationMs) === 1) this.durations.set(request, inPool);
    }
  }

  private estimate(request: TimedRequest, durationMs: number): void {
    request.durationMs = durationMs;
    const { vendor, feature } = request;
    this.estimated.set(request, { vendor, feature, requests: (this.estimated.get(request)?.requests ?? 0) + 1 });
  }
}

/** A pool's desktops are missing where polls have seen some, but did not run for all the time that its jobs asked. */
function findCoverage(jobs: readonly TimedRequest[], { from, to, now, watches }: TrafficQuery): Coverage {
  const asked = new PoolMap<[firstMs: number, lastMs: number]>();
  for (const job of jobs) {
    const span = asked.get(job);
    if (span === undefined) asked.set(job, [job.atMs, job.atMs]);
    else span[1] = job.atMs;
  }
  const coverage: Coverage = { hasAllUse: true, watched: [], unwatched: [] };
  const end = Math.min(to, nextMinute(now));
  for (const { vendor, feature, mostOutside, ...pool } of watchedPools(watches).values()) {
    const periods = pool.periods
      .map((period): [number, number] => [Math.max(period.from, from) - from, Math.min(period.to, end) - from])
      .filter(([fromMs, toMs]) => fromMs < toMs);
    if (periods.length > 0) coverage.watched.push({ vendor, feature, periods, fullMs: pool.fullMsIn({ from, to }) });
    const [firstMs, lastMs] = asked.get({ vendor, feature }) ?? [];
    const missesJobs = (firstMs ?? Number.NaN) < (periods[0]?.[0] ?? 0) || (lastMs ?? 0) > (periods.at(-1)?.[1] ?? 0);
    if (mostOutside > 0 && (periods.length === 0 || missesJobs)) {
      coverage.unwatched.push({ vendor, feature, outsideSeats: mostOutside });
    }
  }
  return coverage;
}

/**
 * A period as a workload: the jobs that asked in it, each from when it first wanted its seats and with what became of
 * it however much later, and the outside checkouts that overlap it.
 */
export async function readTraffic(supplies: HistorySupplies, query: TrafficQuery): Promise<Traffic> {
  const { from, to, now, onlyOutside } = query;
  const wishes = new Wishes({ from, to: Math.min(to, now + 1) });
  const checkouts: RecordedHolding[] = [];
  for await (const holdings of readHoldings(supplies, { from, to: onlyOutside ? to : to + LONGEST_PENDING_MS })) {
    for (const holding of holdings) {
      const { outside, askedAt, endedAt = Number.POSITIVE_INFINITY } = holding;
      if (outside && askedAt < to && endedAt - Math.max(askedAt, from) >= 1) checkouts.push(holding);
      else if (!outside && !onlyOutside) wishes.add(holding);
    }
    if (wishes.requests + checkouts.length > SIMULATION_LIMITS.requests) break;
  }

  const jobs: TimedRequest[] = [];
  const maker = new JobRequests(from, now);
  for await (const some of paced(batches(wishes.inOrder(), BATCH_ROWS))) {
    for (const wish of some) jobs.push(...maker.of(wish));
  }
  maker.estimateTheRest();

  // Checkouts are cut where the period ends, but not while they kept one of its jobs waiting.
  const lastAdmittedMs = jobs.reduce((last, { atMs, recordedWaitMs = 0 }) => Math.max(last, atMs + recordedWaitMs), 0);
  const end = Math.max(Math.min(to, nextMinute(now)), from + lastAdmittedMs);
  const outside: TimedRequest[] = [];
  for await (const some of paced(batches(checkouts, BATCH_ROWS))) {
    for (const checkout of some) {
      const startedAt = Math.max(checkout.askedAt, from);
      const request = timedRequest(checkout, startedAt - from);
      request.durationMs = Math.min(checkout.endedAt ?? end, end) - startedAt;
      if (request.durationMs >= 1) outside.push(request);
    }
  }

  const estimated = [...maker.estimated.values()];
  return {
    start: new Date(from).toISOString(),
    requests: outside.concat(jobs).sort((a, b) => a.atMs - b.atMs),
    estimatedDurations: estimated.reduce((sum, { requests }) => sum + requests, 0),
    missingFacts: [],
    coverage: { ...findCoverage(jobs, query), estimated },
  };
}

import {
  forecastStarts,
  type Job,
  type JobReading,
  type Locale,
  PoolMap,
  poolLabel,
  QueueReader,
  type SeatRequest,
} from "@usher/engine";
import type { SchedulerJob } from "../../history/activity.ts";
import { describeHindrance, type Hindrance, type Reason } from "../reasons.ts";
import type { Outlook } from "../schedulers/service.ts";
import type { Moment } from "../state/commit-group.ts";

/** Further back than this, time limits say little. */
const FORECAST_JOBS = 1000;

export interface QueueEntry {
  id: string;
  user: string;
  job?: Pick<SchedulerJob, "scheduler" | "id">;
  requests: Pick<SeatRequest, "vendor" | "feature" | "seats">[];
  priority: number;
  /** From 1, among the jobs that wait in the same place for the same pool: the one asked about, or else its first. */
  position: number;
  /** ISO 8601, as is `startsBy`. */
  since: string;
  overdue: boolean;
  startsBy?: string;
  /** `usher`, or the name of the scheduler that keeps the job pending. */
  waitsIn: string;
  reason: Reason;
}

export interface QueuePage {
  /** How many match; `waiting` lists the first of them, in order. */
  total: number;
  waiting: QueueEntry[];
}

export interface QueueQuery {
  /** Part of a user's name or a job's id, in any case. */
  search: string;
  /** `vendor:feature`. */
  pool?: string;
  limit: number;
}

/** The jobs that wait in one place, in order. */
interface Line {
  waitsIn: string;
  jobs: Job[];
  schedulerJob(job: Job): QueueEntry["job"];
  describe(jobs: Job[]): { hindrance(job: Job): Hindrance; starts: Map<Job, number> };
}

interface Found {
  line: Line;
  job: Job;
  position: number;
}

/** Forecasts only the pools that these jobs wait for. */
function forecast(reading: JobReading, queue: readonly Job[], jobs: readonly Job[]): Map<Job, number> {
  const pools = new PoolMap<true>();
  for (const { spec } of jobs) for (const request of spec.requests) pools.set(request, true);
  const rivals = queue.filter(({ spec }) => spec.requests.some((request) => pools.get(request)));
  return forecastStarts(reading, rivals.slice(0, Math.min(FORECAST_JOBS, rivals.indexOf(jobs.at(-1) as Job) + 1)));
}

function ownLine({ state, reading }: Moment): Line {
  const queue = new QueueReader(reading).jobs();
  return {
    waitsIn: "usher",
    jobs: queue,
    schedulerJob({ spec }) {
      const named = state.engine.job(spec.id)?.data.schedulerJob;
      return named && { scheduler: named.scheduler, id: named.id };
    },
    describe(jobs) {
      const reader = new QueueReader(reading);
      return { hindrance: (job) => reader.obstacle(job) ?? { code: "next" }, starts: forecast(reading, queue, jobs) };
    },
  };
}

function schedulerLines({ plan, reading, jobs: candidates }: Outlook): Line[] {
  const reader = new QueueReader(reading);
  const queue = reader.jobs();
  const names = new Set(Array.from(candidates.values(), ({ scheduler }) => scheduler));
  return Array.from(names, (name) => ({
    waitsIn: name,
    jobs: queue.filter((job) => candidates.get(job)?.scheduler === name),
    schedulerJob: (job) => ({ scheduler: name, id: candidates.get(job)?.pending.id as string }),
    describe: (jobs) => ({
      hindrance(job) {
        const pending = candidates.get(job)?.pending;
        return (pending && plan.get(pending)) ?? reader.obstacle(job) ?? { code: "scheduler" };
      },
      starts: forecast(reading, queue, jobs),
    }),
  }));
}

function* findIn(line: Line, { pool, ...query }: QueueQuery): Generator<Found> {
  const search = query.search.toLowerCase();
  const isNamed = (name: unknown): boolean => typeof name === "string" && name.toLowerCase().includes(search);
  const ahead = new PoolMap<{ count: number; last: Job }>();
  for (const job of line.jobs) {
    const { id, requests } = job.spec;
    for (const request of requests) {
      const before = ahead.get(request);
      if (before?.last !== job) ahead.set(request, { count: (before?.count ?? 0) + 1, last: job });
    }
    const request = pool === undefined ? requests[0] : requests.find((each) => poolLabel(each) === pool);
    if (request === undefined) continue;
    if (search === "" || isNamed(request.user) || id === search || isNamed(line.schedulerJob(job)?.id)) {
      yield { line, job, position: ahead.get(request)?.count as number };
    }
  }
}

/** Usher's own queue and the schedulers' pending jobs, in one order. */
export function listQueue(moment: Moment, outlook: Outlook | undefined, query: QueueQuery, locale: Locale): QueuePage {
  const lines = [ownLine(moment), ...(outlook ? schedulerLines(outlook) : [])];
  const found = lines.map((line) => [...findIn(line, query)]);
  const page = found
    .flatMap((inLine) => inLine.slice(0, query.limit))
    .sort((a, b) => b.job.priority - a.job.priority || a.job.at - b.job.at)
    .slice(0, query.limit);
  const described = new Map(
    lines.map((line) => [line, line.describe(page.filter((each) => each.line === line).map(({ job }) => job))]),
  );

  const waiting = page.map(({ line, job, position }): QueueEntry => {
    const { id, requests, priority, askedAt } = job.spec;
    const { hindrance, starts } = described.get(line) as ReturnType<Line["describe"]>;
    const cause = hindrance(job);
    // The forecast keeps strict order, which says nothing of a job that nothing in Usher holds back.
    const startsBy = "code" in cause ? undefined : starts.get(job);
    return {
      id: id as string,
      user: requests[0]?.user as string,
      job: line.schedulerJob(job),
      requests: requests.map(({ vendor, feature, seats }) => ({ vendor, feature, seats })),
      priority,
      position,
      since: new Date(askedAt).toISOString(),
      overdue: moment.now - askedAt >= moment.reading.overtakeMs,
      startsBy: startsBy === undefined ? undefined : new Date(startsBy).toISOString(),
      waitsIn: line.waitsIn,
      reason: describeHindrance(cause, locale),
    };
  });
  return { total: found.reduce((sum, { length }) => sum + length, 0), waiting };
}

import {
  forecastStarts,
  type Job,
  type JobReading,
  type Locale,
  PoolMap,
  type PoolName,
  poolLabel,
  QueueReader,
  type SeatRequest,
} from "@usher/engine";
import type { SchedulerJob } from "../../history/activity.ts";
import { batches, paced, runPaced } from "../../http/pace.ts";
import { type Blocker, describeBlocker, type Reason } from "../reasons.ts";
import type { PendingJob } from "../schedulers/agent-reports.ts";
import type { PlannedQueue } from "../schedulers/service.ts";
import type { LiveView } from "../state/commit-group.ts";

const JOBS_PER_LOOK = 500;

export interface QueueEntry {
  id: string;
  user: string;
  job?: Pick<SchedulerJob, "scheduler" | "id">;
  requests: Pick<SeatRequest, "vendor" | "feature" | "seats">[];
  priority: number;
  /** From 1, among the jobs that wait in the same place for the same pool: the one asked about, or else where it is furthest back. */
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
  /** A whole name. */
  user?: string;
  /** A whole id, as its scheduler has it. */
  job?: string;
  /** `vendor:feature`. */
  pool?: string;
  limit: number;
}

/** The jobs that wait in one place. */
interface Line {
  waitsIn: string;
  reading: JobReading;
  /** In order. */
  jobs: readonly Job[];
  schedulerJob(job: Job): QueueEntry["job"];
  /** What keeps the job waiting, given the engine's obstacle. */
  blocker(job: Job, obstacle: Blocker | undefined): Blocker;
}

interface Found {
  line: Line;
  job: Job;
  /** The requests that were asked about, and the job's position in the pool of each. */
  requests: readonly SeatRequest[];
  positions: number[];
}

function ownLine({ reading, state }: LiveView): Line {
  return {
    waitsIn: "usher",
    reading,
    jobs: new QueueReader(reading).jobs(),
    schedulerJob({ spec }) {
      const named = state.engine.job(spec.id)?.data.schedulerJob;
      return named && { scheduler: named.scheduler, id: named.id };
    },
    blocker: (_, obstacle) => obstacle ?? { code: "next" },
  };
}

function schedulerLines({ plan, reading, jobs: candidates, byScheduler }: PlannedQueue): Line[] {
  const pendingOf = (job: Job): PendingJob => candidates.get(job)?.pending as PendingJob;
  return Array.from(byScheduler, ([name, jobs]) => ({
    waitsIn: name,
    reading,
    jobs,
    schedulerJob: (job) => ({ scheduler: name, id: pendingOf(job).id }),
    blocker(job, obstacle) {
      const planned = plan.get(pendingOf(job));
      // Where both lack seats, the obstacle speaks of the pool that the position does.
      return (planned && "code" in planned ? planned : undefined) ?? obstacle ?? planned ?? { code: "scheduler" };
    },
  }));
}

/** A job also waits for the pools that its own draw on. */
function withDrawn({ state }: JobReading, requests: readonly SeatRequest[]): readonly SeatRequest[] {
  const drawn = requests.flatMap((request) => state.pools.get(request)?.ledger.drawnBy(request) ?? []);
  return drawn.length === 0 ? requests : [...requests, ...drawn];
}

/** The first `limit` jobs that match, and how many do. */
async function findIn(line: Line, { pool, limit, ...query }: QueueQuery): Promise<{ found: Found[]; total: number }> {
  const search = query.search.toLowerCase();
  const isNamed = (name: string | undefined): boolean => name?.toLowerCase().includes(search) ?? false;
  const ahead = new PoolMap<{ count: number; last: Job }>();
  const positionIn = (name: PoolName): number => ahead.get(name)?.count ?? 0;
  const found: Found[] = [];
  let total = 0;
  for await (const jobs of paced(batches(line.jobs, JOBS_PER_LOOK))) {
    for (const job of jobs) {
      const { id, requests: all } = job.spec;
      const needs = withDrawn(line.reading, all);
      for (const request of needs)
        if (ahead.get(request)?.last !== job) ahead.set(request, { count: positionIn(request) + 1, last: job });
      const requests = pool === undefined ? all : needs.filter((each) => poolLabel(each) === pool);
      if (requests.length === 0) continue;
      if (query.user !== undefined && query.user !== all[0]?.user) continue;
      if (query.job !== undefined && query.job !== line.schedulerJob(job)?.id) continue;
      if (search !== "" && id !== search && !isNamed(all[0]?.user) && !isNamed(line.schedulerJob(job)?.id)) continue;
      if (total++ < limit) found.push({ line, job, requests, positions: requests.map(positionIn) });
    }
  }
  return { found, total };
}

/** Leaves out a job that has stopped waiting since it was found. */
async function describeLine(line: Line, page: readonly Found[], locale: Locale): Promise<Map<Job, QueueEntry>> {
  const { reading, waitsIn } = line;
  const reader = new QueueReader(reading);
  const entries = new Map<Job, QueueEntry>();
  const heldBack: Job[] = [];
  for (const { job, requests: about, positions } of page) {
    const { id, requests, priority, askedAt } = job.spec;
    if (job.holdsSeats || reading.state.job(id) !== job) continue;
    const { position, obstacle } = about.every((each) => requests.includes(each))
      ? reader.standing(job, about, positions)
      : { position: Math.max(...positions), obstacle: reader.obstacle(job) };
    const blocker = line.blocker(job, obstacle);
    if (!("code" in blocker)) heldBack.push(job);
    entries.set(job, {
      id: id as string,
      user: requests[0]?.user as string,
      job: line.schedulerJob(job),
      requests: requests.map(({ vendor, feature, seats }) => ({ vendor, feature, seats })),
      priority,
      position,
      since: new Date(askedAt).toISOString(),
      overdue: reader.isOverdue(job),
      waitsIn,
      reason: describeBlocker(blocker, locale),
    });
  }
  const starts = await runPaced(forecastStarts(reading, heldBack));
  for (const [{ spec }, entry] of entries) {
    const startsBy = starts.get(spec.id);
    if (startsBy !== undefined) entry.startsBy = new Date(startsBy).toISOString();
  }
  return entries;
}

/** Usher's own queue and the schedulers' pending jobs, in one order. */
export async function listQueue(
  view: LiveView,
  plannedQueue: PlannedQueue | undefined,
  query: QueueQuery,
  locale: Locale,
): Promise<QueuePage> {
  const lines = [ownLine(view), ...(plannedQueue ? schedulerLines(plannedQueue) : [])];
  const results = await Promise.all(lines.map((line) => findIn(line, query)));
  const page = results
    .flatMap(({ found }) => found)
    .sort((a, b) => b.job.priority - a.job.priority || a.job.at - b.job.at)
    .slice(0, query.limit);
  const entries = new Map<Job, QueueEntry>();
  for (const line of lines) {
    const inLine = page.filter((found) => found.line === line);
    for (const [job, entry] of await describeLine(line, inLine, locale)) entries.set(job, entry);
  }
  return {
    total: results.reduce((sum, { total }) => sum + total, 0),
    waiting: page.flatMap(({ job }) => entries.get(job) ?? []),
  };
}

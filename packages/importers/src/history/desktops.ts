import {
  CHECKOUT_SLACK_MS,
  DESKTOP_QUEUE,
  groupBy,
  type HostCheckout,
  hostKey,
  judgeHosts,
  MINUTE_MS,
  type PoolName,
  type TimeSpan,
} from "@usher/engine";
import { NO_END } from "./demands.ts";
import type { HistoryRequest } from "./history.ts";
import type { Reading } from "./reading.ts";
import { type RecordedJob, startedAt } from "./recorded-job.ts";

/** The licence server's clock is not the scheduler's, and some logs have no seconds. */
const CLOCK_SKEW = 2 * MINUTE_MS;

/** At `at`, a user's jobs gain `seats` or give them up, until `end` at the latest; or a log has a request of theirs. */
interface SeatChange {
  at: number;
  seats: number;
  end: number;
  logged?: HistoryRequest;
}

/** One user in one pool. */
interface Holder {
  jobs: (TimeSpan & { seats: number })[];
  checkouts: (HostCheckout & { logged: HistoryRequest })[];
}

/** RLM prints users in lower case. */
const userAndPool = (user: string, { vendor, feature }: PoolName): string =>
  `${user.toLowerCase()}\0${vendor}\0${feature}`;

/**
 * Those of one user's requests for one pool that fall within a job's run, as far as their jobs' seats go. One that
 * begins with a job has the first claim to them.
 */
function madeByJobs(changes: SeatChange[], found: Set<HistoryRequest>): void {
  let spare = 0;
  let lastStart = Number.NEGATIVE_INFINITY;
  const lastEndBySeats = new Map<number, number>();
  /** Those that hold seats of jobs and did not begin with one. */
  const doubtful = new Set<HistoryRequest>();
  let doubtfulSeats = 0;
  for (const { at, seats, end, logged } of changes.sort((a, b) => a.at - b.at || b.seats - a.seats)) {
    if (!logged) {
      spare += seats;
      if (seats < 0) continue;
      lastStart = at + CLOCK_SKEW;
      lastEndBySeats.set(seats, Math.max(lastEndBySeats.get(seats) ?? 0, end));
    } else if (seats > 0) {
      if (found.has(logged)) spare += seats;
      if (doubtful.delete(logged)) doubtfulSeats -= seats;
    } else if ([...lastEndBySeats].some(([most, lastEnd]) => logged.seats <= most && end <= lastEnd)) {
      // A guessed start is halfway between two reports, and `at` is the second.
      const earliest = 2 * startedAt(logged) - at;
      const beginsWithJob = earliest <= lastStart + CLOCK_SKEW;
      if (spare + (beginsWithJob ? doubtfulSeats : 0) < logged.seats) continue;
      spare -= logged.seats;
      for (const other of doubtful) {
        if (spare >= 0) break;
        doubtful.delete(other);
        found.delete(other);
        doubtfulSeats -= other.seats;
        spare += other.seats;
      }
      found.add(logged);
      if (beginsWithJob) continue;
      doubtful.add(logged);
      doubtfulSeats += logged.seats;
    }
  }
}

/** Those who have jobs, with their jobs and their checkouts in order of beginning. */
function findHolders({ demands, jobs, drawn }: Reading): Holder[] {
  const byName = new Map<string, Holder>();
  for (const { request, licences, state } of jobs.started()) {
    const fromMs = startedAt(request);
    const toMs = state === "running" ? Number.MAX_SAFE_INTEGER : fromMs + request.durationMs;
    for (const licence of licences.flatMap((own) => [own, ...drawn.drawnBy(own)])) {
      const name = userAndPool(request.user, licence);
      const run = { fromMs, toMs, seats: licence.seats };
      if (!byName.get(name)?.jobs.push(run)) byName.set(name, { jobs: [run], checkouts: [] });
    }
  }
  for (const logged of demands.requests) {
    const fromMs = startedAt(logged);
    const toMs = fromMs + (logged.durationMs === NO_END ? 1 : logged.durationMs);
    byName
      .get(userAndPool(logged.user, logged))
      ?.checkouts.push({ fromMs, toMs, host: hostKey(logged.clientHost), logged });
  }
  const holders = [...byName.values()];
  for (const { jobs, checkouts } of holders)
    for (const spans of [jobs, checkouts]) spans.sort((a, b) => a.fromMs - b.fromMs);
  return holders;
}

/** Where the jobs ran, or where the records do not say, their client hosts. */
function namedHosts({ jobs, nodes }: Reading): Set<string> {
  const hosts = nodes.names.size > 0 ? nodes.names : new Set(jobs.started().map(({ request }) => request.clientHost));
  return new Set(Array.from(hosts, hostKey));
}

/**
 * A licence server sees the checkouts of jobs too, and these are given back so as not to count twice. `uncertaintyMs`
 * is how far a checkout's end may be from the truth.
 */
export function checkoutsOfJobs(reading: Reading, uncertaintyMs: number): Set<HistoryRequest> {
  const { demands, drawn } = reading;
  const holders = findHolders(reading);
  const byHost = judgeHosts(holders, namedHosts(reading), CHECKOUT_SLACK_MS + uncertaintyMs);
  const found = new Set<HistoryRequest>();
  function findAmong(isChosen: (logged: HistoryRequest) => boolean): void {
    for (const { jobs, checkouts } of holders) {
      const chosen = checkouts.filter((checkout) => isChosen(checkout.logged) && !byHost.ofDesktops.has(checkout));
      if (chosen.length === 0) continue;
      const changes: SeatChange[] = [];
      for (const { fromMs, toMs, seats } of jobs) {
        const end = toMs + CLOCK_SKEW + uncertaintyMs;
        changes.push({ at: fromMs - CLOCK_SKEW, seats, end }, { at: end, seats: -seats, end });
      }
      for (const { fromMs, toMs: end, logged } of chosen) {
        const at = demands.startedBy.get(logged) ?? fromMs;
        changes.push({ at, seats: -logged.seats, end, logged }, { at: end, seats: logged.seats, end, logged });
      }
      madeByJobs(changes, found);
    }
  }

  // What a desktop's product draws is that desktop's, however well it fits a job.
  findAmong((logged) => drawn.isProduct(logged));
  const ofDesktops = drawn.linesOf(demands.requests.filter((logged) => drawn.isProduct(logged) && !found.has(logged)));
  findAmong((logged) => !drawn.isProduct(logged) && !ofDesktops.has(logged));
  return found;
}

/** Makes outside requests of checkouts. Each gets the groups of its user's latest job, or else of their first. */
export function markOutside(checkouts: readonly HistoryRequest[], jobs: readonly RecordedJob[] = []): void {
  const byTime = (a: HistoryRequest, b: HistoryRequest): number => b.atMs - a.atMs;
  const withGroups = jobs.flatMap(({ request }) => (request.groups ? request : []));
  const jobsByUser = groupBy(withGroups.sort(byTime), ({ user }) => user);
  for (const request of withGroups.length > 0 ? checkouts.toSorted((a, b) => byTime(b, a)) : checkouts) {
    request.outside = true;
    request.queue = DESKTOP_QUEUE;
    if (request.project) request.project = undefined;
    const own = jobsByUser.get(request.user);
    if (!own) continue;
    while ((own.at(-2)?.atMs ?? Number.POSITIVE_INFINITY) <= request.atMs) own.pop();
    request.groups = own.at(-1)?.groups;
  }
}

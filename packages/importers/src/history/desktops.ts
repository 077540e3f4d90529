import { DESKTOP_QUEUE, groupBy, MINUTE_MS } from "@usher/engine";
import { type Demands, NO_END } from "./demands.ts";
import type { DrawnRequests } from "./drawn-requests.ts";
import type { HistoryRequest } from "./history.ts";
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

const userAndPool = (user: string, vendor: string, feature: string): string => `${user}\0${vendor}\0${feature}`;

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

/**
 * A licence server sees the checkouts of jobs too, and these are given back so as not to count twice. `uncertaintyMs`
 * is how far a checkout's end may be from the truth.
 */
export function checkoutsOfJobs(
  { requests, startedBy }: Pick<Demands, "requests" | "startedBy">,
  jobs: readonly RecordedJob[],
  uncertaintyMs: number,
  drawn: DrawnRequests,
): Set<HistoryRequest> {
  const changes = new Map<string, SeatChange[]>();
  for (const { request, licences, state } of jobs) {
    const start = startedAt(request);
    const end = state === "running" ? Number.MAX_SAFE_INTEGER : start + request.durationMs + CLOCK_SKEW + uncertaintyMs;
    for (const { vendor, feature, seats } of licences.flatMap((own) => [own, ...drawn.drawnBy(own)])) {
      const key = userAndPool(request.user, vendor, feature);
      const list = changes.get(key) ?? [];
      list.push({ at: start - CLOCK_SKEW, seats, end }, { at: end, seats: -seats, end });
      changes.set(key, list);
    }
  }
  const found = new Set<HistoryRequest>();
  function findAmong(logged: readonly HistoryRequest[]): void {
    const lists = new Set<SeatChange[]>();
    for (const request of logged) {
      const { user, vendor, feature, seats, durationMs } = request;
      const list = changes.get(userAndPool(user, vendor, feature));
      if (!list) continue;
      const end = startedAt(request) + (durationMs === NO_END ? 1 : durationMs);
      const at = startedBy.get(request) ?? startedAt(request);
      lists.add(list);
      list.push({ at, seats: -seats, end, logged: request }, { at: end, seats, end, logged: request });
    }
    for (const list of lists) madeByJobs(list, found);
  }

  // What a desktop's product draws is that desktop's, however well it fits a job.
  const products = requests.filter((request) => drawn.isProduct(request));
  findAmong(products);
  const ofDesktops = drawn.linesOf(products.filter((product) => !found.has(product)));
  findAmong(requests.filter((request) => !drawn.isProduct(request) && !ofDesktops.has(request)));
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

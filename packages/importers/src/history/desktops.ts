import { DESKTOP_QUEUE, groupBy, MINUTE_MS } from "@usher/engine";
import { NO_END } from "./demands.ts";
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

/** Those of one user's requests for one pool that fall within their jobs' runs, as far as those jobs' seats go. */
function madeByJobs(changes: SeatChange[], found: Set<HistoryRequest>): void {
  let spare = 0;
  let lastEnd = 0;
  for (const { at, seats, end, logged } of changes.sort((a, b) => a.at - b.at || b.seats - a.seats)) {
    if (!logged) {
      spare += seats;
      lastEnd = Math.max(lastEnd, end);
    } else if (seats > 0) {
      if (found.has(logged)) spare += seats;
    } else if (at <= lastEnd && end <= lastEnd && spare >= -seats) {
      found.add(logged);
      spare += seats;
    }
  }
}

/**
 * A licence server sees the checkouts of jobs too, and these are given back so as not to count twice. `uncertaintyMs`
 * is how far a checkout's start or end may be from the truth.
 */
export function checkoutsOfJobs(
  logged: readonly HistoryRequest[],
  jobs: readonly RecordedJob[],
  uncertaintyMs: number,
  drawn: Pick<DrawnRequests, "drawnBy">,
): Set<HistoryRequest> {
  const changes = new Map<string, SeatChange[]>();
  const slack = CLOCK_SKEW + uncertaintyMs;
  for (const { request, licences, state } of jobs) {
    const start = startedAt(request);
    const end = state === "running" ? Number.MAX_SAFE_INTEGER : start + request.durationMs + slack;
    for (const { vendor, feature, seats } of licences.flatMap((own) => [own, ...drawn.drawnBy(own)])) {
      const key = userAndPool(request.user, vendor, feature);
      const list = changes.get(key) ?? [];
      list.push({ at: start - slack, seats, end }, { at: end, seats: -seats, end });
      changes.set(key, list);
    }
  }
  for (const request of logged) {
    const { user, vendor, feature, seats, durationMs } = request;
    const at = startedAt(request);
    const end = at + (durationMs === NO_END ? 1 : durationMs);
    const list = changes.get(userAndPool(user, vendor, feature));
    list?.push({ at, seats: -seats, end, logged: request }, { at: end, seats, end, logged: request });
  }
  const found = new Set<HistoryRequest>();
  for (const list of changes.values()) madeByJobs(list, found);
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

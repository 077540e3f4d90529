import { MINUTE } from "../time/wall-time.ts";
import { NO_END } from "./demands.ts";
import type { HistoryRequest } from "./history.ts";
import { type RecordedJob, startedAt } from "./recorded-job.ts";

/** The licence server's clock is not the scheduler's, and some logs have no seconds. */
const CLOCK_SKEW = 2 * MINUTE;
const DESKTOP_QUEUE = "desktop";

/** At `at`, a user's jobs gain `seats` or give them up, until `end` at the latest; or a log has a request of theirs. */
interface Moment {
  at: number;
  seats: number;
  end: number;
  logged?: HistoryRequest;
}

const userAndPool = (user: string, vendor: string, feature: string): string => `${user}\0${vendor}\0${feature}`;

/** Those of one user's requests for one pool that fall within their jobs' runs, as far as those jobs' seats go. */
function madeByJobs(moments: Moment[], found: Set<HistoryRequest>): void {
  let spare = 0;
  let lastEnd = 0;
  for (const { at, seats, end, logged } of moments.sort((a, b) => a.at - b.at || b.seats - a.seats)) {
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
 * A licence server logs the checkouts of jobs too, and these are given back so as not to count twice. The rest were
 * made at desktops: they stand in no scheduler's queue, so they go before every job.
 */
export function separateDesktops(logged: readonly HistoryRequest[], jobs: readonly RecordedJob[]): Set<HistoryRequest> {
  const moments = new Map<string, Moment[]>();
  let topPriority = 0;
  for (const { request, licences, state } of jobs) {
    const start = startedAt(request);
    const end = state === "running" ? Number.MAX_SAFE_INTEGER : start + request.durationMs + CLOCK_SKEW;
    topPriority = Math.max(topPriority, request.priority ?? 0);
    for (const { vendor, feature, seats } of licences) {
      const key = userAndPool(request.user, vendor, feature);
      const list = moments.get(key) ?? [];
      list.push({ at: start - CLOCK_SKEW, seats, end }, { at: end, seats: -seats, end });
      moments.set(key, list);
    }
  }
  for (const request of logged) {
    const { user, vendor, feature, seats, durationMs } = request;
    const at = startedAt(request);
    const end = at + (durationMs === NO_END ? 1 : durationMs);
    const list = moments.get(userAndPool(user, vendor, feature));
    list?.push({ at, seats: -seats, end, logged: request }, { at: end, seats, end, logged: request });
    request.queue = DESKTOP_QUEUE;
    request.priority = topPriority + 1;
  }
  const found = new Set<HistoryRequest>();
  for (const list of moments.values()) madeByJobs(list, found);
  return found;
}

import {
  DAY_MS,
  type Grant,
  HOUR_MS,
  type Locale,
  PoolMap,
  type PoolName,
  poolLabel,
  type SeatRequest,
  sumHealthy,
} from "@usher/engine";
import { batches, runPaced } from "../../http/pace.ts";
import type { AgentReports } from "../../live/schedulers/agent-reports.ts";
import type { LiveService } from "../../live/service.ts";
import { isJobGrant, leaseOf } from "../../live/state/caller.ts";
import type { LiveView } from "../../live/state/commit-group.ts";
import type { OutsideGrant } from "../../live/state/polled-server.ts";
import type { Cause, Code } from "../item.ts";
import { type Longest, messages } from "../messages.ts";
import { poolPath } from "./servers.ts";

const LONG_WAIT_HOURS = 4;
const LONG_CHECKOUT_DAYS = 2;
const FULL_WITHIN_MS = 7 * DAY_MS;
const PER_STEP = 500;

type Words = (first: Longest, locale: Locale) => string;
type IsShort = (pool: PoolName) => boolean;

interface Case {
  request: SeatRequest;
  since: number;
  host?: string;
  job?: string;
}

/** One item for each pool, so that a thousand like jobs are told as one. Its members are the users. */
class Tally {
  private readonly byPool = new PoolMap<{ longestByUser: Map<string, Case>; count: number }>();

  constructor(
    private readonly code: Code,
    private readonly words: Words,
  ) {}

  add(request: SeatRequest, since: number, job?: string, host?: string): void {
    const pool = this.byPool.get(request) ?? { longestByUser: new Map<string, Case>(), count: 0 };
    if (pool.count++ === 0) this.byPool.set(request, pool);
    if (since < (pool.longestByUser.get(request.user)?.since ?? Infinity))
      pool.longestByUser.set(request.user, { request, since, host, job });
  }

  *tell(causes: Cause[]): Generator<void> {
    for (const { longestByUser, count } of this.byPool.values()) {
      const cases = [...longestByUser.values()].sort((a, b) => a.since - b.since);
      const first = cases[0] as Case;
      causes.push({
        code: this.code,
        subject: poolLabel(first.request),
        since: first.since,
        path: poolPath(first.request),
        text: this.textOf(first, count - 1),
        members: new Map(cases.map((each) => [each.request.user, this.textOf(each, count - 1)])),
      });
      yield;
    }
  }

  private textOf({ request, host = request.clientHost, job }: Case, others: number): Cause["text"] {
    return (locale) => this.words({ pool: poolLabel(request), user: request.user, host, job, others }, locale);
  }
}

function* findWaits(
  { state, now }: LiveView,
  agentReports: AgentReports,
  isShort: IsShort,
  causes: Cause[],
): Generator<void> {
  const waits = new Tally("LongWait", (first, locale) => messages[locale].longWait(first, LONG_WAIT_HOURS));
  const longAgo = now - LONG_WAIT_HOURS * HOUR_MS;
  let seen = 0;
  for (const { holdsSeats, spec, data } of state.engine.queue.size > 0 ? state.engine.jobs.values() : []) {
    if (++seen % PER_STEP === 0) yield;
    if (holdsSeats || spec.askedAt > longAgo) continue;
    for (const request of spec.requests) waits.add(request, spec.askedAt, data.schedulerJob?.id);
  }
  for (const { listing } of agentReports.active()) {
    for (const { id, requests, since, stage } of listing.jobs) {
      if (++seen % PER_STEP === 0) yield;
      if (stage === "dependent" || since > longAgo) continue;
      // In a scheduler, a job may be waiting for nodes and not for seats.
      for (const request of requests) if (isShort(request)) waits.add(request, since, id);
    }
  }
  yield* waits.tell(causes);
}

function* findHolders({ state, inForce, now }: LiveView, isShort: IsShort, causes: Cause[]): Generator<void> {
  const strays = {
    overdrawn: new Tally("Overdrawn", (first, locale) => messages[locale].overdrawn(first)),
    undeclared: new Tally("Undeclared", (first, locale) => messages[locale].undeclared(first)),
  };
  const long = new Tally("LongCheckout", (first, locale) => messages[locale].longCheckout(first, LONG_CHECKOUT_DAYS));
  const longAgo = now - LONG_CHECKOUT_DAYS * DAY_MS;

  function judge(grant: Grant): void {
    const { request } = grant;
    if (isJobGrant(grant)) {
      const { startedAt = now } = grant.drawnFor ?? grant;
      // A job that is within its time limit was meant to run this long.
      if (startedAt > longAgo || startedAt + (grant.job.spec.timeLimitMs ?? 0) > now || !isShort(request)) return;
      long.add(request, startedAt, grant.job.data.schedulerJob?.id, leaseOf(grant).hosts?.[0]);
    } else {
      const { since, startedAtMs = since, stray } = (grant as OutsideGrant).data;
      if (stray) strays[stray.kind].add(request, since, stray.schedulerJob?.id);
      else if (startedAtMs <= longAgo && isShort(request)) long.add(request, startedAtMs);
    }
  }

  for (const pool of inForce.pools) {
    // A copy, since seats come and go between the steps.
    for (const grants of batches([...state.pool(pool).ledger.grants], PER_STEP)) {
      grants.forEach(judge);
      yield;
    }
  }
  for (const tally of [strays.overdrawn, strays.undeclared, long]) yield* tally.tell(causes);
}

/** Long waits, long checkouts and strays. It works in short steps, so that admissions pass between them. */
export async function findSeatCauses(
  view: LiveView,
  { load, schedulers }: Pick<LiveService, "load" | "schedulers">,
): Promise<Cause[]> {
  const wasFull = await load.fullSince(view.now - FULL_WITHIN_MS, view.now);
  const answers = new PoolMap<boolean>();

  function isShort(pool: PoolName): boolean {
    const known = answers.get(pool);
    if (known !== undefined) return known;
    const ledger = view.state.knownPool(pool)?.ledger;
    const isFull = ledger !== undefined && (sumHealthy(ledger.servers).free <= 0 || wasFull(poolLabel(pool)));
    const answer = isFull || (ledger?.draws.some(({ feature }) => isShort({ vendor: pool.vendor, feature })) ?? false);
    answers.set(pool, answer);
    return answer;
  }

  const causes: Cause[] = [];
  await runPaced(findWaits(view, schedulers.agentReports, isShort, causes));
  await runPaced(findHolders(view, isShort, causes));
  return causes;
}

import type { Pool, PoolName } from "@usher/engine";
import { type CatchUpDeps, catchUpTo } from "../access/catch-up.ts";
import type { Holding } from "../history/activity.ts";
import { Problem } from "../http/problem.ts";
import { liveChores } from "./chores.ts";
import { holdFor } from "./hold.ts";
import { type Housekeeping, startHousekeeping } from "./housekeeping.ts";
import { Committer } from "./journal/committer.ts";
import type { Line } from "./line.ts";
import { registerCounters } from "./metrics.ts";
import { type AdmitResult, admit, askAgain, type Order, withdraw } from "./operations/admit.ts";
import {
  abandonHold,
  beginDispatch,
  type DispatchOptions,
  type DispatchResult,
  finishHold,
} from "./operations/dispatch.ts";
import { SILENCE_MS } from "./operations/expiry.ts";
import type { ServerPoll } from "./poll.ts";
import { HostGroups } from "./polls/host-groups.ts";
import { forgetPolls, PollRecorder } from "./polls/record-polls.ts";
import { asListed } from "./reports/counted-servers.ts";
import { poolGauges } from "./reports/exposition.ts";
import { type HeldSeats, heldSeats } from "./reports/held-seats.ts";
import { LoadRecorder } from "./reports/history.ts";
import type { WaitingCount } from "./reports/stats.ts";
import { Schedulers } from "./schedulers/service.ts";
import { type CurrentSpending, type MonthReader, SpendingKeeper } from "./spending.ts";
import type { CommitGroup, LiveView, Operation } from "./state/commit-group.ts";
import { openHoldings } from "./state/holdings.ts";
import type { InForce } from "./state/live-state.ts";
import { Waiters } from "./waiters.ts";

/** A caller on the line is noted as heard this often. */
const LONGEST_HOLD_MS = SILENCE_MS / 3;
/** Tells other instances that a job has left the queue. */
const QUEUE_CHANNEL = "queue";

export interface LiveDeps extends CatchUpDeps {
  policy: {
    current(): InForce;
    at(revision: number): Promise<InForce | undefined>;
    refresh(): Promise<void>;
    onChange(listener: () => void): () => void;
  };
}

export interface LiveService {
  /** Resolves once the operation's effects are durable. */
  submit<Result>(operation: Operation<Result>): Promise<Result>;
  /** Shows all that any instance has committed, without the write lock. `look` must change nothing. */
  read<Result>(look: (view: LiveView) => Result | Promise<Result>): Promise<Result>;
  /** The same for a reader that decides nothing, so it does not wait for the month's spending. */
  readSeats: LiveService["read"];
  /** The first call counts the month from the history, and from then on every start and end keeps it up. */
  spending(): Promise<CurrentSpending>;
  /** Call it once, before the first admission. */
  readMonthWith(reader: MonthReader): void;
  /** For a change of the history that no event made. */
  recountSpending(): void;
  /** For display: it may be a little behind other instances. */
  view(): LiveView;
  /** Admits or queues the order, and waits up to `waitMs` for its seats. A hang-up or a shutdown cuts that short. */
  admitOrWait(order: Order, waitMs: number, line: Line): Promise<AdmitResult>;
  /** Undefined if a hang-up or a shutdown cut its wait short. */
  dispatch(id: string, options: DispatchOptions, line: Line): Promise<DispatchResult | undefined>;
  schedulers: Schedulers;
  load: LoadRecorder;
  waitingCount(): WaitingCount;
  gauges(): AsyncIterable<string>;
  /** The inventory with its current counts and health. */
  pools(): Pool[];
  /** Who holds the pool's seats now, for a dry run to start from. Undefined if the inventory lacks it. */
  heldSeats(pool: PoolName): HeldSeats | undefined;
  /** Every request that waits or holds seats, and every outside checkout. Call it inside `read`. */
  holdings(): Iterable<Holding>;
  /** A snapshot is saved only once `hook` has resolved, since the journal before it is then trimmed. */
  beforeSnapshot(hook: () => Promise<void>): void;
  /** Those of each user's latest job, or else those that the host gives. Users with none are left out. */
  groupsOf(users: readonly string[]): Promise<Map<string, string[]>>;
  userOf(admissionId: string): string | undefined;
  applyPoll(polls: readonly ServerPoll[]): Promise<void>;
  /** Returns servers, each a `host:port`, to the inventory's figures. */
  forgetPolls(servers: readonly string[]): Promise<void>;
  /** Expiries, snapshots and the like, which also run by themselves. */
  housekeep: Housekeeping["run"];
  close(): Promise<void>;
}

export type LiveServices = LiveDeps & { live: LiveService };

export async function startLive(deps: LiveDeps): Promise<LiveService> {
  const { config, store, log, metrics, now, stopping, policy, access } = deps;
  const count = registerCounters(metrics, () => policy.current().policy);
  const waiters = new Waiters();

  function logReleases({ events, released }: CommitGroup): void {
    for (const { grant, cause } of released) {
      if (cause === "caller" || cause === "manual") continue;
      const { vendor, feature, user, project, seats } = grant.request;
      const { job, server } = grant;
      log.info({ admission: job.spec.id, vendor, feature, user, project, seats, server, cause }, "released seats");
    }
    for (const event of events) {
      if (event.type === "releasedByHand") {
        log.info(
          { user: event.request.user, job: event.schedulerJob, cause: "manual", by: event.by },
          "released seats",
        );
      }
    }
  }

  const spending = new SpendingKeeper(config, () => committer);
  const committer: Committer = new Committer({
    config,
    store,
    now,
    inForce: () => policy.current(),
    catchUp: (latest) => catchUpTo(deps, latest),
    prerequisite: spending,
    onCommit(group) {
      count(group);
      logReleases(group);
      waiters.wake(group.events);
      // If the notice is lost, the others learn within a second, when they next look at the journal.
      if (store.dialect === "postgres" && group.events.some(Waiters.endsWait))
        store.notify(QUEUE_CHANNEL, "").catch(() => {});
    },
    onReplay: (events) => waiters.wake(events),
  });
  const schedulers = new Schedulers(committer, store.db, now);
  const hostGroups = new HostGroups(now, stopping);
  const polls = new PollRecorder(committer, hostGroups, config.jobLeaseMs, (host) => schedulers.isComputeNode(host));
  const snapshotHooks: (() => Promise<void>)[] = [];
  const beforeSnapshot = (): Promise<unknown> => Promise.all(snapshotHooks.map((hook) => hook()));
  const load = new LoadRecorder(store.db);

  function waitingCount(): WaitingCount {
    const { engine } = committer.view.state;
    const inSchedulers = schedulers.waitingCount();
    return (pool) => inSchedulers(pool) + (pool ? (engine.pools.get(pool)?.jobsWaiting ?? 0) : engine.queue.size);
  }

  /** A caller that has lost its access gets nothing for its wait. */
  async function recheck(line: Line, undo: Operation<void>): Promise<void> {
    try {
      await line.recheck();
    } catch (error) {
      if (error instanceof Problem) await committer.submit(undo);
      throw error;
    }
  }

  async function admitOrWait(order: Order, waitMs: number, line: Line): Promise<AdmitResult> {
    let result = await committer.submit(line.guard((group) => admit(group, order)));
    if (result.outcome !== "Waiting" || waitMs === 0) return result;
    const { id } = result;
    const until = performance.now() + waitMs;
    const cutShort = [line.hangUp(), stopping];
    while (result.outcome === "Waiting" && performance.now() < until) {
      if (committer.replica.state.engine.job(id)?.holdsSeats === false) {
        const holdMs = Math.min(Math.ceil(until - performance.now()), LONGEST_HOLD_MS);
        await waiters.watch(id, (called) => holdFor(holdMs, [called, ...cutShort]));
      }
      // Seats are claimed only for a caller who is still there to be told.
      if (cutShort.some(({ aborted }) => aborted)) break;
      await recheck(line, (group) => withdraw(group, id));
      result = await committer.submit((group) => askAgain(group, id));
    }
    return result;
  }

  await committer.readSeats(() => {});
  await schedulers.agentReports.refresh();
  const housekeeping = startHousekeeping(
    deps,
    liveChores(deps, { committer, schedulers, load, spending, waitingCount, beforeSnapshot }),
  );
  const stopListening = [
    store.listen(QUEUE_CHANNEL, async () => {
      if (!waiters.isEmpty) await committer.read(() => {});
    }),
    access.tokens.onRevoke(() => waiters.wake()),
    policy.onChange(() => {
      if (committer.replica.state.engine.queue.size === 0) return;
      // If this fails, the next tick tries again.
      committer.submit((group) => group.moveQueue()).catch(() => {});
    }),
  ];

  return {
    admitOrWait,
    submit: (operation) => committer.submit(operation),
    read: (look) => committer.read(look),
    readSeats: (look) => committer.readSeats(look),
    spending: () => spending.current(),
    readMonthWith(reader) {
      spending.readMonth = reader;
    },
    recountSpending: () => spending.doubt(),
    view: () => committer.view,
    async dispatch(id, options, line) {
      const step = await committer.submit(line.guard((group) => beginDispatch(group, id, options)));
      if (!("waitMs" in step)) return step;
      const waited = await holdFor(step.waitMs, [line.hangUp(), stopping]);
      if (step.outcome !== "Held") return step;
      const abandon: Operation<void> = (group) => abandonHold(group, step);
      if (!waited) return committer.submit(abandon).then(() => undefined);
      await recheck(line, abandon);
      return committer.submit((group) => finishHold(group, step, options));
    },
    schedulers,
    load,
    waitingCount,
    gauges: () => poolGauges(committer.view, waitingCount()),
    pools() {
      const { state, inForce } = committer.view;
      return inForce.pools.map((pool) => ({
        ...pool,
        servers: state.pool(pool).ledger.servers.map(asListed),
      }));
    },
    heldSeats: (pool) => heldSeats(committer.view.state, pool),
    holdings: () => openHoldings(committer.replica.state),
    beforeSnapshot: (hook) => void snapshotHooks.push(hook),
    async groupsOf(users) {
      const ofJobs = await committer.readSeats(({ state }) => state.groups);
      await hostGroups.lookUp(users.filter((user) => !ofJobs.has(user.toLowerCase())));
      await hostGroups.settled();
      const found = users.map((user) => [user, ofJobs.get(user.toLowerCase()) ?? hostGroups.of(user)] as const);
      return new Map(found.filter(([, groups]) => groups.length > 0));
    },
    userOf: (id) => committer.replica.state.jobOfAdmission(id)?.spec.requests[0]?.user,
    applyPoll: (found) => polls.record(found),
    forgetPolls: (servers) => committer.submit((group) => forgetPolls(group, servers)),
    housekeep: housekeeping.run,
    async close() {
      for (const stop of stopListening) stop();
      await housekeeping.close();
      await committer.idle();
    },
  };
}

import type { Pool } from "@usher/engine";
import type { Core } from "../core.ts";
import { batches } from "../policy/pace.ts";
import type { Use } from "./activity.ts";
import { liveChores } from "./chores.ts";
import { holdFor } from "./hold.ts";
import { type Housekeeping, startHousekeeping } from "./housekeeping.ts";
import { Committer } from "./journal/committer.ts";
import { type Consumer, type Follower, followJournal } from "./journal/followers.ts";
import { registerCounters } from "./metrics.ts";
import {
  abandonHold,
  beginDispatch,
  type DispatchOptions,
  type DispatchResult,
  finishHold,
} from "./operations/dispatch.ts";
import type { HealthChange } from "./operations/health.ts";
import { forgetPolls, pollRecorder } from "./operations/record-polls.ts";
import type { ServerPoll } from "./poll.ts";
import { poolGauges } from "./reports/exposition.ts";
import { LoadRecorder } from "./reports/history.ts";
import type { WaitingCount } from "./reports/stats.ts";
import { type RecordedTraffic, recordedTraffic } from "./reports/traffic.ts";
import { Schedulers } from "./schedulers/service.ts";
import type { CommitGroup, InForce, Moment, Operation } from "./state/commit-group.ts";

/** Admissions go on between the parts of a large poll. */
const POOLS_PER_POLL_COMMIT = 100;

export interface LiveDeps extends Core {
  policy: { current(): InForce; at(revision: number): Promise<InForce | undefined>; refresh(): Promise<void> };
}

export interface LiveService {
  /** Resolves once the operation's effects are durable. */
  submit<Result>(operation: Operation<Result>): Promise<Result>;
  /** Shows all that any instance has committed, without the write lock. `look` must change nothing. */
  read<Result>(look: (moment: Moment) => Result | Promise<Result>): Promise<Result>;
  /** For display: it may be a little behind other instances. */
  moment(): Moment;
  /** `hangUp` is asked for only if there is a wait. Undefined if it, or a shutdown, cut the wait short. */
  dispatch(id: string, options: DispatchOptions, hangUp: () => AbortSignal): Promise<DispatchResult | undefined>;
  schedulers: Schedulers;
  load: LoadRecorder;
  waitingCount(): WaitingCount;
  gauges(): AsyncIterable<string>;
  /** The inventory with its current counts and health. */
  pools(): Pool[];
  userOf(admissionId: string): string | undefined;
  /** The jobs that have started and not ended. It may be walked in slices. */
  running(): Iterable<Use & { startedAt: number }>;
  /** Hands `consume` each committed activity exactly once. `name` keeps its place in the journal. */
  follow(name: string, consume: Consumer): Follower;
  /** Tells one instance of each change, within seconds. Returns the function that stops listening. */
  onHealthChange(listener: (change: HealthChange) => void): () => void;
  applyPoll(polls: readonly ServerPoll[]): Promise<void>;
  /** Returns servers, each a `host:port`, to the inventory's figures. */
  forgetPolls(servers: readonly string[]): Promise<void>;
  recordedTraffic(from: number, to: number): Promise<RecordedTraffic>;
  /** Expiries, snapshots and the like, which also run by themselves. */
  housekeep: Housekeeping["run"];
  close(): Promise<void>;
}

export type LiveServices = LiveDeps & { live: LiveService };

export async function startLive(deps: LiveDeps): Promise<LiveService> {
  const { config, store, log, metrics, now, stopping, policy } = deps;
  const count = registerCounters(metrics);
  const healthListeners = new Set<(change: HealthChange) => void>();

  function announce({ events }: CommitGroup): void {
    for (const event of events) {
      if (event.type === "released" && event.cause !== "caller" && event.cause !== "manual") {
        log.info({ admission: event.id, cause: event.cause }, "released seats");
      } else if (event.type === "releasedByHand") {
        log.info({ user: event.request.user, job: event.job, cause: "manual", by: event.by }, "released seats");
      } else if (event.type === "healthChanged") {
        for (const listener of healthListeners) listener({ server: event.server, healthy: event.healthy });
      }
    }
  }

  const committer = new Committer({
    store,
    now,
    inForce: () => policy.current(),
    beforeCommit: () => undefined,
    onCommit(group) {
      count(group);
      announce(group);
    },
    onReplay() {},
  });
  const schedulers = new Schedulers(committer, store.db, now);
  const load = new LoadRecorder(store.db);
  const waitingCount = (): WaitingCount => schedulers.waitingCount();

  await committer.read(() => {});
  await schedulers.roster.refresh();
  const housekeeping = startHousekeeping(deps, liveChores(deps, { committer, schedulers, load, waitingCount }));

  return {
    submit: (operation) => committer.submit(operation),
    read: async (look) => committer.read(look),
    moment: () => committer.moment,
    async dispatch(id, options, hangUp) {
      const step = await committer.submit((group) => beginDispatch(group, id, options));
      if (!("waitMs" in step)) return step;
      const waited = await holdFor(step.waitMs, [hangUp(), stopping]);
      if (step.outcome !== "Held") return step;
      if (waited) return committer.submit((group) => finishHold(group, step, options));
      await committer.submit((group) => abandonHold(group, step));
      return undefined;
    },
    schedulers,
    load,
    waitingCount,
    gauges: () => poolGauges(committer.moment, waitingCount()),
    pools() {
      const { state, inForce } = committer.moment;
      return inForce.pools.map((pool) => ({
        ...pool,
        servers: state.pool(pool).ledger.servers.map((server) => ({ ...server })),
      }));
    },
    userOf: (id) => committer.moment.state.admissions.byId.get(id)?.request.user,
    *running() {
      const { state } = committer.moment;
      for (const admission of state.admissions.byId.values()) {
        const { startedAt } = admission;
        if (startedAt !== undefined) yield { ...state.pool(admission.request).use(admission), startedAt };
      }
    },
    follow: (name, consume) => followJournal(deps, name, consume),
    onHealthChange(listener) {
      healthListeners.add(listener);
      return () => void healthListeners.delete(listener);
    },
    async applyPoll(polls) {
      const record = pollRecorder(polls, config.jobLeaseMs);
      for (const pools of batches(policy.current().pools, POOLS_PER_POLL_COMMIT)) {
        await committer.submit((group) => record(group, pools));
      }
    },
    forgetPolls: (servers) => committer.submit((group) => forgetPolls(group, servers)),
    recordedTraffic: (from, to) => recordedTraffic(store.db, from, to),
    housekeep: housekeeping.run,
    async close() {
      await housekeeping.close();
      await committer.idle();
    },
  };
}

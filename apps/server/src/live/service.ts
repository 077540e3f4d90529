import type { Pool } from "@usher/engine";
import type { Core } from "../core.ts";
import { holdFor } from "./hold.ts";
import { Committer } from "./journal/committer.ts";
import { MAX_KEPT_ANSWERS, trimJournal } from "./journal/trim.ts";
import { registerMetrics } from "./metrics.ts";
import {
  abandonHold,
  beginDispatch,
  type DispatchOptions,
  type DispatchResult,
  finishHold,
} from "./operations/dispatch.ts";
import { createExpiry } from "./operations/expiry.ts";
import { forgetPolls, recordPolls } from "./operations/record-polls.ts";
import type { ServerPoll } from "./poll.ts";
import { type RecordedTraffic, recordedTraffic } from "./reports/traffic.ts";
import type { LiveState } from "./state/live-state.ts";
import type { InForce, Operation, Turn } from "./state/turn.ts";

const TICK_MS = 1000;
const FIRST_TIDY_MS = 60_000;
const TIDY_MS = 3_600_000;

export interface LiveDeps extends Core {
  policy: { current(): InForce; at(revision: number): Promise<InForce | undefined> };
}

export interface LiveService {
  /** Resolves once the operation's effects are durable. */
  submit<Result>(operation: Operation<Result>): Promise<Result>;
  /** The state with everything that any instance has committed. Read it at once, and change nothing. */
  latest(): Promise<LiveState>;
  /** `hangUp` is asked for only if there is a wait. Undefined if it, or a shutdown, cut the wait short. */
  dispatch(id: string, options: DispatchOptions, hangUp: () => AbortSignal): Promise<DispatchResult | undefined>;
  /** The inventory with its current counts and health. */
  pools(): Pool[];
  userOf(admissionId: string): string | undefined;
  applyPoll(polls: readonly ServerPoll[]): Promise<void>;
  /** Returns servers, each a `host:port`, to the inventory's figures. */
  forgetPolls(servers: readonly string[]): Promise<void>;
  recordedTraffic(from: number, to: number): Promise<RecordedTraffic>;
  /** Writes a snapshot and deletes what is past retention. It runs every hour by itself. */
  tidy(): Promise<void>;
  close(): Promise<void>;
}

export type LiveServices = LiveDeps & { live: LiveService };

function logForcedReleases({ events }: Turn, log: Core["log"]): void {
  for (const event of events) {
    if (event.type !== "released" || event.cause === "caller") continue;
    log.info({ admission: event.id, cause: event.cause, by: event.by }, "released seats");
  }
}

export async function startLive({
  config,
  store,
  log,
  metrics,
  now,
  stopping,
  policy,
}: LiveDeps): Promise<LiveService> {
  const expiry = createExpiry(config.admissionExpiryMs, now());
  const count = registerMetrics(metrics, {
    state: () => committer.state,
    inventory: () => policy.current().pools,
    now,
  });
  const committer: Committer = new Committer({
    store,
    log,
    now,
    inForce: () => policy.current(),
    prelude: expiry.sweep,
    onCommit(turn) {
      count(turn);
      logForcedReleases(turn, log);
    },
  });
  const catchUp = (): Promise<void> => committer.submit(() => {});

  async function tidy(): Promise<void> {
    await committer.checkpoint();
    const limits = {
      before: now() - config.trafficRetentionMs,
      upToAnswer: committer.state.answers - MAX_KEPT_ANSWERS,
    };
    await trimJournal(store.db, limits, stopping);
  }

  let tidying: Promise<void> | undefined;
  let tidiedAt = now() - TIDY_MS + FIRST_TIDY_MS;
  let answersWhenTidied = 0;
  async function tick(): Promise<void> {
    await catchUp();
    const { answers } = committer.state;
    const isDue = now() - tidiedAt >= TIDY_MS || answers - answersWhenTidied >= MAX_KEPT_ANSWERS;
    if (!isDue || tidying !== undefined || stopping.aborted) return;
    [tidiedAt, answersWhenTidied] = [now(), answers];
    tidying = tidy().catch((err) => log.warn({ err }, "could not trim the admission journal"));
    await tidying;
    tidying = undefined;
  }

  await catchUp();
  answersWhenTidied = committer.state.answers;
  const timer = setInterval(() => tick().catch(() => expiry.excuseOutage(now())), TICK_MS).unref();

  return {
    submit: (operation) => committer.submit(operation),
    latest: () => catchUp().then(() => committer.state),
    async dispatch(id, options, hangUp) {
      const step = await committer.submit((turn) => beginDispatch(turn, id, options));
      if (!("waitMs" in step)) return step;
      const waited = await holdFor(step.waitMs, [hangUp(), stopping]);
      if (step.outcome !== "Held") return step;
      if (waited) return committer.submit((turn) => finishHold(turn, step, options));
      await committer.submit((turn) => abandonHold(turn, step));
      return undefined;
    },
    pools() {
      const { state } = committer;
      return policy.current().pools.map((pool) => ({
        ...pool,
        servers: state.poolOf(pool).ledger.servers.map((server) => ({ ...server })),
      }));
    },
    userOf: (id) => committer.state.admissions.byId.get(id)?.request.user,
    applyPoll: (polls) => committer.submit((turn) => recordPolls(turn, polls, config.jobLeaseMs)),
    forgetPolls: (servers) => committer.submit((turn) => forgetPolls(turn, servers)),
    recordedTraffic: (from, to) => recordedTraffic(store.db, from, to),
    tidy,
    async close() {
      clearInterval(timer);
      await tidying;
      await committer.idle();
    },
  };
}

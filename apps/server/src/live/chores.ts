import { HOUR_MS, MINUTE_MS } from "@usher/engine";
import type { Core } from "../core.ts";
import { batches } from "../http/pace.ts";
import type { Chore } from "./housekeeping.ts";
import type { Committer } from "./journal/committer.ts";
import { saveSnapshot } from "./journal/snapshots.ts";
import { trimJournal } from "./journal/trim.ts";
import { Expiry } from "./operations/expiry.ts";
import { findAbandoned } from "./polls/record-polls.ts";
import type { LoadRecorder } from "./reports/history.ts";
import type { WaitingCount } from "./reports/stats.ts";
import type { Schedulers } from "./schedulers/service.ts";
import type { SpendingKeeper } from "./spending.ts";
import { Snapshot } from "./state/snapshot.ts";

const SWEEP_MS = 5000;
const EXPIRIES_PER_COMMIT = 500;

interface Parts {
  committer: Committer;
  schedulers: Schedulers;
  load: LoadRecorder;
  spending: SpendingKeeper;
  waitingCount(): WaitingCount;
  beforeSnapshot(): Promise<unknown>;
}

/** What live admissions do by the clock. Each looks first, and takes the write lock only if it finds work. */
export function liveChores(
  { config, store, now, stopping, policy }: Core & { policy: { refresh(): Promise<void> } },
  { committer, schedulers, load, spending, waitingCount, beforeSnapshot }: Parts,
): Chore[] {
  const expiry = new Expiry(config.admissionExpiryMs, now());

  async function expire(): Promise<void> {
    try {
      for (const ids of batches(await committer.read((view) => expiry.due(view)), EXPIRIES_PER_COMMIT)) {
        await committer.submit((group) => expiry.expire(group, ids));
      }
    } catch (error) {
      expiry.excuseOutage(now());
      throw error;
    }
  }

  async function moveQueue(): Promise<void> {
    const isDue = await committer.read(({ state: { engine }, inForce, now }) => {
      if (engine.queue.size > 0) engine.queue.advanceTo({ policy: inForce.policy, now, overtakeMs: config.overtakeMs });
      return engine.queue.size > 0 && engine.queue.nextMoveAt <= now;
    });
    if (!isDue) return;
    await policy.refresh();
    await committer.submit((group) => group.moveQueue());
  }

  async function forgetAbandoned(): Promise<void> {
    for (const event of await committer.read(findAbandoned)) await committer.submit((group) => group.emit(event));
  }

  async function tidy(): Promise<void> {
    const snapshot = await committer.read(({ state }) => new Snapshot(state));
    committer.replica.charactersSinceSnapshot = 0;
    try {
      await beforeSnapshot();
      await saveSnapshot(store, snapshot);
    } finally {
      snapshot.close();
    }
    // Another instance that is a little behind should not have to start again from the snapshot.
    await trimJournal(store.db, now() - (store.dialect === "postgres" ? MINUTE_MS : 0), stopping);
  }

  return [
    { what: "count the month's spending", everyMs: 0, run: () => spending.keepRight() },
    { what: "move the queue", everyMs: 0, run: moveQueue },
    { what: "release expired seats", everyMs: Math.min(SWEEP_MS, config.admissionExpiryMs), run: expire },
    { what: "forget the polls of removed servers", everyMs: MINUTE_MS, run: forgetAbandoned },
    { what: "read what the agents reported", everyMs: SWEEP_MS, run: () => schedulers.agentReports.refresh() },
    {
      what: "record the load",
      everyMs: MINUTE_MS,
      run: () => committer.read((view) => load.sample(view, waitingCount())),
    },
    {
      what: "tidy the admission journal",
      firstAfterMs: MINUTE_MS,
      everyMs: HOUR_MS,
      isUrgent: () => committer.replica.wantsSnapshot,
      run: tidy,
    },
  ];
}

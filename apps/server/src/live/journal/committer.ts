import { setImmediate as nextTurn } from "node:timers/promises";
import type { Versions } from "../../access/catch-up.ts";
import type { Core } from "../../core.ts";
import { JOURNAL_LOCK } from "../../store/journal-lock.ts";
import { CLOCK_TOLERANCE_MS } from "../state/apply.ts";
import { CommitGroup, LiveView, type Operation } from "../state/commit-group.ts";
import type { LiveEvent } from "../state/events.ts";
import type { InForce, LiveState } from "../state/live-state.ts";
import { appendProbe, Replica } from "./replica.ts";
import { type JournalWriter, sharedWriter, soleWriter } from "./writers.ts";

/** Bounds the time for which one group keeps the event loop and the lock. */
const MAX_GROUP = 512;

interface Call {
  operation: Operation<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
  result?: unknown;
}

export interface CommitterDeps extends Pick<Core, "config" | "store" | "now"> {
  inForce(): InForce;
  /** Loads the rules and tokens that another instance has stored. */
  catchUp(latest: Versions): Promise<void>;
  /** What must be worked out before anything is decided under a policy. */
  prerequisite: { isMissing(state: LiveState, inForce: InForce): boolean; supply(): Promise<unknown> };
  onCommit(group: CommitGroup): void;
  /** Hears of what other instances committed; without events, the whole state was read again. */
  onReplay(events?: readonly LiveEvent[]): void;
}

/** An operation threw after it had changed the state, so its group must be run again without it. */
class SpoiltGroup extends Error {}

/**
 * Runs operations one after another across all instances, and answers each only once its effects are durable.
 * Those that arrive while a commit is under way share the next one.
 */
export class Committer {
  readonly replica: Replica;
  private readonly isShared: boolean;
  private readonly write: JournalWriter;
  private readonly queue: Call[] = [];
  private draining: Promise<void> | undefined = undefined;
  /** Settles when the group that has changed the state is committed, or has failed. */
  private uncommitted: Promise<unknown> | undefined = undefined;
  private reloading: Promise<void> | undefined = undefined;
  private lastWriteFailed = false;
  /** The largest of late; it fades by one with each smaller group. */
  private recentGroupSize = 0;

  constructor(private readonly deps: CommitterDeps) {
    this.replica = new Replica(deps.onReplay);
    this.isShared = deps.store.dialect === "postgres";
    this.write = this.isShared ? sharedWriter(deps.store, this.replica, deps.catchUp) : soleWriter(deps.store);
  }

  /** For display: it may be a little behind other instances, or ahead of the commit in hand. */
  get view(): LiveView {
    return new LiveView(this.replica.state, this.deps.inForce(), this.clock(), this.deps.config.overtakeMs);
  }

  submit<Result>(operation: Operation<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ operation, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  /** Shows all that any instance has committed and nothing else, without the lock. `look` must change nothing. */
  async read<Result>(look: (view: LiveView) => Result | Promise<Result>): Promise<Result> {
    for (;;) {
      const seen = await this.readSeats((view) => (this.isUnprepared ? undefined : [look(view)]));
      if (seen !== undefined) return seen[0] as Result | Promise<Result>;
      await this.deps.prerequisite.supply();
    }
  }

  /** The same for a reader that decides nothing, so it does not wait for the month's spending. */
  async readSeats<Result>(look: (view: LiveView) => Result | Promise<Result>): Promise<Result> {
    if (this.isShared) {
      while (this.uncommitted !== undefined) await this.uncommitted;
      await this.replica.follow(this.deps.store.db);
    }
    while (!this.replica.trusted) await (this.uncommitted ?? this.reload());
    return look(this.view);
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  private get isUnprepared(): boolean {
    return this.deps.prerequisite.isMissing(this.replica.state, this.deps.inForce());
  }

  /** It takes a second on a large site, so it tries first without the lock, which on SQLite would stop all else. */
  private reload(): Promise<void> {
    const { store } = this.deps;
    this.reloading ??= this.replica
      .reload(store.db)
      .catch(() => store.transaction(JOURNAL_LOCK, (trx) => this.replica.reload(trx)))
      .finally(() => {
        this.reloading = undefined;
      });
    return this.reloading;
  }

  private async drain(): Promise<void> {
    while (this.queue.length > 0) {
      await this.gather();
      await this.commitGroup();
    }
    this.draining = undefined;
  }

  /** Lets every request that has arrived join the group. A commit costs as much as several, so in a burst it looks again. */
  private async gather(): Promise<void> {
    await nextTurn();
    for (let seen = 0; this.queue.length > seen && this.queue.length < this.recentGroupSize; await nextTurn()) {
      seen = this.queue.length;
    }
  }

  private async commitGroup(): Promise<void> {
    const { replica, deps } = this;
    let calls: Call[] | undefined;
    let settle: (() => void) | undefined;
    try {
      // Each failed commit costs a reload, so while the disk is full only a probe is risked.
      if (this.lastWriteFailed) await this.probe();
      if (!replica.trusted) await this.reload();
      if (this.isUnprepared) await deps.prerequisite.supply();
      let group: CommitGroup | undefined;
      await this.write(() => {
        // The lock may have brought another policy. The calls then wait for the next group.
        if (this.isUnprepared) return undefined;
        calls = this.queue.splice(0, MAX_GROUP);
        this.recentGroupSize = Math.max(calls.length, this.recentGroupSize - 1);
        this.uncommitted = new Promise<void>((resolve) => {
          settle = resolve;
        });
        replica.trusted = false;
        group = new CommitGroup(replica.state, deps.inForce(), this.clock(), deps.config.overtakeMs);
        runAll(calls, group);
        group.moveQueue();
        return replica.seal(group);
      });
      if (group === undefined) return;
      replica.trusted = true;
      deps.onCommit(group);
      for (const { resolve, result } of calls ?? []) resolve(result);
    } catch (error) {
      if (error instanceof SpoiltGroup) this.queue.unshift(...(calls ?? []));
      else for (const { reject } of calls ?? this.queue.splice(0)) reject(error);
      this.lastWriteFailed ||= calls !== undefined && !(error instanceof SpoiltGroup);
    } finally {
      this.uncommitted = undefined;
      settle?.();
    }
  }

  private async probe(): Promise<void> {
    const { store } = this.deps;
    await store.transaction(JOURNAL_LOCK, appendProbe);
    if (!this.replica.trusted) await this.reload();
    await this.replica.follow(store.db);
    this.lastWriteFailed = false;
  }

  /** Never a little before the last entry, which an instance with a slightly faster clock may have written. */
  private clock(): number {
    const now = this.deps.now();
    const { at } = this.replica.state;
    return at - now <= CLOCK_TOLERANCE_MS ? Math.max(at, now) : now;
  }
}

/** A call whose operation throws fails alone, and is taken off the list. */
function runAll(calls: Call[], group: CommitGroup): void {
  for (const call of [...calls]) {
    const eventsBefore = group.events.length;
    try {
      call.result = call.operation(group);
    } catch (error) {
      call.reject(error);
      calls.splice(calls.indexOf(call), 1);
      if (group.events.length > eventsBefore) throw new SpoiltGroup();
    }
  }
}

import { setImmediate as nextTick } from "node:timers/promises";
import type { Core } from "../../core.ts";
import { CLOCK_TOLERANCE_MS } from "../state/apply.ts";
import type { LiveState } from "../state/live-state.ts";
import { type InForce, type Operation, Turn } from "../state/turn.ts";
import { Replica } from "./replica.ts";

const LOCK = "live";
/** Bounds the time for which one group keeps the event loop and the lock. */
const MAX_GROUP = 512;

interface Waiting {
  operation: Operation<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export interface CommitterDeps extends Pick<Core, "store" | "log" | "now"> {
  inForce(): InForce;
  /** Runs at the start of every group. */
  prelude: Operation<void>;
  onCommit(turn: Turn): void;
}

/**
 * Runs operations one after another across all instances, and answers each only once its effects are durable.
 * Those that arrive while a commit is under way share the next one.
 */
export class Committer {
  private readonly replica: Replica;
  private readonly queue: Waiting[] = [];
  private draining: Promise<void> | undefined = undefined;
  private snapshotAsked = false;

  constructor(private readonly deps: CommitterDeps) {
    this.replica = new Replica(deps.store.dialect === "postgres");
  }

  /** For display: it may be a moment behind other instances, or ahead of the commit in hand. */
  get state(): LiveState {
    const { state } = this.replica;
    state.restock(this.deps.inForce().pools, this.deps.now());
    return state;
  }

  submit<Result>(operation: Operation<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ operation, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  /** Catches up, and then writes a snapshot. */
  async checkpoint(): Promise<void> {
    this.snapshotAsked = true;
    await this.submit(() => {});
    await this.submit(() => {});
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    while (this.queue.length > 0) {
      // Lets every request that has already arrived join the group.
      await nextTick();
      const committed = await this.commitGroup();
      if (committed && (this.snapshotAsked || this.replica.wantsSnapshot)) await this.snapshot();
    }
    this.draining = undefined;
  }

  private async commitGroup(): Promise<boolean> {
    const { replica, deps } = this;
    let group: Waiting[] | undefined;
    try {
      const { turn, results } = await deps.store.transaction(LOCK, async (trx) => {
        await replica.catchUp(trx);
        group = this.queue.splice(0, MAX_GROUP);
        const turn = new Turn(replica.state, deps.inForce(), this.clock());
        replica.trusted = false;
        turn.run(deps.prelude);
        const results = group.map(({ operation }) => turn.run(operation));
        await replica.append(trx, turn);
        return { turn, results };
      });
      replica.trusted = true;
      deps.onCommit(turn);
      for (const [index, { resolve }] of (group ?? []).entries()) resolve(results[index]);
      return true;
    } catch (error) {
      for (const { reject } of group ?? this.queue.splice(0)) reject(error);
      return false;
    }
  }

  private async snapshot(): Promise<void> {
    this.snapshotAsked = false;
    try {
      await this.deps.store.transaction(LOCK, async (trx) => {
        await this.replica.catchUp(trx);
        await this.replica.snapshot(trx);
      });
    } catch (err) {
      this.deps.log.warn({ err }, "could not write a snapshot of the admissions");
    }
  }

  /** Never a little before the last entry, which an instance with a slightly faster clock may have written. */
  private clock(): number {
    const now = this.deps.now();
    const { at } = this.replica.state;
    return at - now <= CLOCK_TOLERANCE_MS ? Math.max(at, now) : now;
  }
}

import type { Policy, Pool } from "@usher/engine";
import { apply } from "./apply.ts";
import type { LiveEvent } from "./events.ts";
import type { LiveState } from "./live-state.ts";

/** One revision of the rules and the inventory. */
export interface InForce {
  revision: number;
  policy: Policy;
  pools: readonly Pool[];
}

/** The live state under one revision, at one instant. */
export interface Moment {
  readonly state: LiveState;
  readonly inForce: InForce;
  readonly now: number;
}

/** The operations that will be committed together, which share one moment. */
export class CommitGroup implements Moment {
  readonly events: LiveEvent[] = [];

  constructor(
    readonly state: LiveState,
    readonly inForce: InForce,
    readonly now: number,
  ) {
    state.useInventory(inForce.pools, now);
  }

  emit(event: LiveEvent): void {
    this.events.push(event);
    apply(this.state, event, this.now);
  }
}

/** Reads the state and changes it through `emit` alone. Its result must not share objects that will change. */
export type Operation<Result> = (group: CommitGroup) => Result;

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

/** A group of operations that will be committed together. They share one instant and one revision. */
export class Turn {
  readonly events: LiveEvent[] = [];

  constructor(
    readonly state: LiveState,
    readonly inForce: InForce,
    readonly now: number,
  ) {
    state.restock(inForce.pools, now);
  }

  emit(event: LiveEvent): void {
    this.events.push(event);
    apply(this.state, event, this.now);
  }

  run<Result>(operation: Operation<Result>): Result {
    const result = operation(this);
    this.state.restock(this.inForce.pools, this.now);
    return result;
  }
}

/** Reads the state and changes it through `emit` alone. Its result must not share objects that will change. */
export type Operation<Result> = (turn: Turn) => Result;

import type { PolicySet } from "@usher/engine";
import { type Conditions, type ReplayPolicy, type Setup, setupFor, type Workload } from "@usher/simulator";

/** What advice rests on: a site's jobs, its policy, and the rest of what a replay needs. */
export interface Basis {
  workload: Workload;
  set: PolicySet;
  conditions: Omit<Conditions, "waiting">;
  /** How many times the recorded demand the workload is, if it was scaled. */
  demand?: number;
}

/** Called with the share of a search that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

/** In advice, jobs always wait. */
export function waitingSetup({ conditions }: Basis, documents: ReplayPolicy): Setup {
  return setupFor(documents, { ...conditions, waiting: true });
}

/**
 * For replaying some pools without the others. A replay stops a while after the last thing that happens, so an event
 * for no server keeps it going as long as the whole workload would.
 */
export function partialSetup(basis: Basis): Setup {
  const setup = waitingSetup(basis, basis.set);
  return { ...setup, events: [...setup.events, { atMs: basis.workload.profile.spanMs, server: "", healthy: true }] };
}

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

/** In advice, jobs always wait. */
export function waitingSetup({ conditions }: Basis, documents: ReplayPolicy): Setup {
  return setupFor(documents, { ...conditions, waiting: true });
}

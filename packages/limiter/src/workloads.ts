import type { Category } from "./policy.ts";
import type { TokenRequest } from "./simulate.ts";

export const WORKLOAD_KINDS = ["queryLoop", "submissionBurst", "adminsPastMax"] as const;
export type WorkloadKind = (typeof WORKLOAD_KINDS)[number];

/** Ordinary users ask now and then throughout; one heavy user joins for the middle half of the run. */
export type WorkloadShape = {
  seconds: number;
  users: number;
  userIntervalMs: number;
  heavyPerSecond: number;
  durationMs: number;
};

export const SHAPE_RANGES: Record<keyof WorkloadShape, { min: number; max: number }> = {
  seconds: { min: 1, max: 300 },
  users: { min: 0, max: 200 },
  userIntervalMs: { min: 200, max: 600_000 },
  heavyPerSecond: { min: 0, max: 2000 },
  durationMs: { min: 1, max: 60_000 },
};

export const WORKLOADS: Record<WorkloadKind, { category: Category; heavyUser: string; shape: WorkloadShape }> = {
  queryLoop: {
    category: "QUERY",
    heavyUser: "bjobs-loop",
    shape: { seconds: 40, users: 8, userIntervalMs: 1000, heavyPerSecond: 200, durationMs: 600 },
  },
  submissionBurst: {
    category: "SUBMISSION",
    heavyUser: "bsub-burst",
    shape: { seconds: 10, users: 8, userIntervalMs: 1000, heavyPerSecond: 1000, durationMs: 250 },
  },
  adminsPastMax: {
    category: "QUERY",
    heavyUser: "root",
    shape: { seconds: 40, users: 8, userIntervalMs: 1000, heavyPerSecond: 80, durationMs: 1500 },
  },
};

/** The same shape always gives the same requests, so that two policies meet the same traffic. */
export function buildWorkload(kind: WorkloadKind, shape: WorkloadShape = WORKLOADS[kind].shape): TokenRequest[] {
  const { category, heavyUser } = WORKLOADS[kind];
  const runMs = shape.seconds * 1000;
  const requests: TokenRequest[] = [];

  function addStream(user: string, fromMs: number, toMs: number, intervalMs: number): void {
    for (let slot = fromMs; slot < toMs; slot += intervalMs) {
      // Multiples of two irrational numbers spread arrivals and durations evenly, without falling into step.
      const atMs = Math.floor(slot + intervalMs * ((requests.length * Math.SQRT2) % 1));
      const durationMs = Math.ceil(shape.durationMs * (0.5 + ((requests.length * Math.E) % 1)));
      if (atMs < toMs) requests.push({ atMs, user, category, durationMs });
    }
  }

  for (let user = 1; user <= shape.users; user++) addStream(`user${user}`, 0, runMs, shape.userIntervalMs);
  if (shape.heavyPerSecond > 0) addStream(heavyUser, runMs / 4, (runMs * 3) / 4, 1000 / shape.heavyPerSecond);
  return requests;
}

import type { RunSettings, WorkloadInfo } from "./api.ts";

const STORAGE_KEY = "usher.workload";
const DEFAULT_RETRIES = 3;

export function rememberWorkload(id: string): void {
  localStorage.setItem(STORAGE_KEY, id);
}

export function lastWorkloadId(): string | undefined {
  return localStorage.getItem(STORAGE_KEY) ?? undefined;
}

/** The one asked for, or else the one that this browser used last, or else the newest. */
export function pickWorkload(workloads: WorkloadInfo[], wanted: string | undefined): WorkloadInfo | undefined {
  const withId = (id: string | undefined): WorkloadInfo | undefined => workloads.find((each) => each.id === id);
  return withId(wanted) ?? withId(lastWorkloadId()) ?? workloads[0];
}

export function plainSettings(workloadId: string): RunSettings {
  return { workloadId, outages: [], maxRetries: DEFAULT_RETRIES, waiting: true };
}

import type { RunSettings, WorkloadInfo } from "../../../api/simulation.ts";

const STORAGE_KEY = "usher.workload";
const DEFAULT_RETRIES = 3;

let shownId: string | undefined;

/** Until the returned function is called or another is chosen, Compare opens on the workload that the page shows. */
export function showWorkload(id: string | undefined): () => void {
  shownId = id;
  return () => {
    shownId = undefined;
  };
}

export function shownWorkloadId(): string | undefined {
  return shownId ?? lastWorkloadId();
}

export function rememberWorkload(id: string): void {
  shownId = undefined;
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

/** Fewer live requests than this are someone trying Usher out. */
const LEAST_TELLING = 100;

/** What a draft is tried on: the one asked for, or else the site's own jobs, live traffic first, or else the newest. */
export function pickForComparing(
  stored: WorkloadInfo[],
  live: WorkloadInfo | null | undefined,
  wanted: string | undefined,
): WorkloadInfo | undefined {
  const asked = stored.find(({ id }) => id === wanted);
  if (asked) return asked;
  // Each copy of live traffic has an id of its own.
  if (live && (live.requests >= LEAST_TELLING || wanted?.startsWith("recent-"))) return live;
  const isRicher = ({ source, requests }: WorkloadInfo): boolean =>
    (source === "import" || source === "recorded") && requests > (live?.requests ?? 0);
  return stored.find(isRicher) ?? live ?? pickWorkload(stored, undefined);
}

export function plainSettings(workloadId: string): RunSettings {
  return { workloadId, outages: [], maxRetries: DEFAULT_RETRIES, waiting: true };
}

import { replayWorkload, sampleUsage } from "@usher/simulator";
import { pack } from "../../store/packing.ts";
import { openRun, type RunJob } from "./open-run.ts";
import type { RunData } from "./run-data.ts";
import type { StoredInputs } from "./stored-inputs.ts";

export async function performRun(job: RunJob, stored: StoredInputs): Promise<{ report: string; data: Uint8Array }> {
  const { plan } = job;
  const onProgress = stored.task.reportProgress;
  onProgress(0);
  const { workload, sides, conditions } = await openRun(job, stored);
  const { report, saved, draft } = replayWorkload(workload, sides, conditions, { keepUsage: true, onProgress });
  const data: RunData = {
    plan,
    conditions,
    pools: { saved: sides.saved.pools, draft: sides.draft?.pools },
    desktops: workload.desktops,
    report,
    saved: saved.results,
    draft: draft?.results,
    usage: sampleUsage(saved, draft),
  };
  return { report: JSON.stringify(report), data: await pack(data) };
}

import type { RequestTable } from "../request-table.ts";
import type { Setup } from "../setup.ts";
import type { Recorder } from "./recorder.ts";
import type { Stories } from "./stories.ts";
import type { TableJobs } from "./table-jobs.ts";

/** What the groups of one replay share. */
export interface Stage {
  table: RequestTable;
  jobs: TableJobs;
  setup: Setup;
  recorder: Recorder;
  stories: Stories | undefined;
  keepUsage: boolean;
  countHits: boolean;
  /** No group takes itself for finished before this. */
  spanMs: number;
  // By row. A job that returns to the queue leaves steps on the agenda, which no longer match these.
  steps: Uint8Array;
  stepTimes: Float64Array;
  /** By row: how often a throttle has deferred it since it was last admitted. */
  deferrals: Uint16Array;
  /** Called every so often with how many more jobs have been admitted or refused. */
  advance(jobs: number): void;
}

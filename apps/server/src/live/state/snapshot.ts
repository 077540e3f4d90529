import { type JobRecord, jobRecord, type LedgerMemory, type Outcome, type PoolName } from "@usher/engine";
import { batches } from "../../http/pace.ts";
import { Admission, type AdmissionRecord, isHeld, type JobNames, LiveJob } from "./live-job.ts";
import type { LiveState } from "./live-state.ts";
import type { Observation } from "./observation.ts";

const PART_RECORDS = 250;

interface LiveJobRecord extends JobRecord, JobNames {
  type: "job";
  heardAt?: number;
  /** By request. */
  admissions: AdmissionRecord[];
}

export type SnapshotRecord =
  | { type: "totals"; seq: number; at: number; outcomes: Record<Outcome, number>; unhealthyServers: string[] }
  | {
      type: "pool";
      name: PoolName;
      memory: LedgerMemory;
      observations: [server: string, Observation][];
      leavers: [server: string, users: string[]][];
    }
  | LiveJobRecord;

function recordJob({ job, schedulerJob, key, heardAt, admissions }: LiveJob): LiveJobRecord {
  return {
    type: "job",
    ...jobRecord(job),
    schedulerJob,
    key,
    heardAt,
    admissions: admissions.map((each) => each.toRecord()),
  };
}

function restoreJob(state: LiveState, record: LiveJobRecord): void {
  const job = new LiveJob(state.engine.restore(record), record);
  job.heardAt = record.heardAt;
  job.admissions = record.admissions.map((each, index) => Object.assign(new Admission(each.id, job, index), each));
  state.jobs.add(job);
  for (const admission of job.admissions)
    if (isHeld(admission)) state.pool(admission.request).admissions.add(admission);
}

/** The state as of one entry, to be read at leisure while it moves on. Until `close`, what changes is copied first. */
export class Snapshot {
  readonly seq: number;
  private readonly header: SnapshotRecord[];
  private readonly jobs: LiveJob[];
  private readonly copies = new Map<LiveJob, LiveJobRecord>();

  constructor(private readonly state: LiveState) {
    const { seq, at, outcomes, unhealthyServers, engine, pools, jobs } = state;
    this.seq = seq;
    this.header = [{ type: "totals", seq, at, outcomes: { ...outcomes }, unhealthyServers: [...unhealthyServers] }];
    for (const { ledger } of engine.pools.values()) {
      const { observations = [], leavers = [] } = pools.get(ledger) ?? {};
      this.header.push({
        type: "pool",
        name: { vendor: ledger.vendor, feature: ledger.feature },
        memory: ledger.memory(),
        observations: [...observations],
        leavers: Array.from(leavers, ([server, users]) => [server, [...users]]),
      });
    }
    this.jobs = [...jobs.byId.values()];
    state.beforeChange = (job) => {
      if (!this.copies.has(job)) this.copies.set(job, recordJob(job));
    };
  }

  *parts(): Generator<SnapshotRecord[]> {
    yield* batches(this.header, PART_RECORDS);
    for (const jobs of batches(this.jobs, PART_RECORDS))
      yield jobs.map((job) => this.copies.get(job) ?? recordJob(job));
  }

  close(): void {
    this.state.beforeChange = undefined;
  }
}

export function restoreRecord(state: LiveState, record: SnapshotRecord): void {
  if (record.type === "job") restoreJob(state, record);
  else if (record.type === "totals") {
    const { seq, at, outcomes, unhealthyServers } = record;
    Object.assign(state, { seq, at, outcomes, unhealthyServers: new Set(unhealthyServers) });
  } else {
    const pool = state.pool(record.name);
    pool.ledger.recall(record.memory);
    for (const [server, observation] of record.observations) pool.observe(server, observation);
    for (const [server, users] of record.leavers) pool.leavers.set(server, new Set(users));
  }
}

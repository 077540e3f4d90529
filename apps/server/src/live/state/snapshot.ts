import { type Job, type JobRecord, jobRecord, type LedgerMemory, type Outcome, type PoolName } from "@usher/engine";
import { batches } from "../../http/pace.ts";
import type { Caller } from "./caller.ts";
import type { LiveState } from "./live-state.ts";
import type { Observation, OutsideCheckout } from "./observation.ts";

const PART_RECORDS = 250;

export type SnapshotRecord =
  | { type: "totals"; seq: number; at: number; outcomes: Record<Outcome, number> }
  | { type: "pool"; name: PoolName; memory: LedgerMemory }
  | { type: "polled"; pool: PoolName; server: string; observation: Observation; leavers: [string, number][] }
  | { type: "checkout"; pool: PoolName; server: string; checkout: OutsideCheckout }
  | { type: "groups"; user: string; groups: string[] }
  | { type: "node"; host: string }
  | ({ type: "job" } & JobRecord<Caller>);

/** The state as of one entry, to be read at leisure while it moves on. Until `close`, what changes is copied first. */
export class Snapshot {
  readonly seq: number;
  private readonly header: SnapshotRecord[];
  private readonly jobs: Job<Caller>[];
  private readonly copies = new Map<Job, JobRecord<Caller>>();

  constructor(private readonly state: LiveState) {
    const { seq, at, outcomes, engine, polls } = state;
    this.seq = seq;
    this.header = [{ type: "totals", seq, at, outcomes: { ...outcomes } }];
    for (const { ledger } of engine.pools.values()) {
      const name = { vendor: ledger.vendor, feature: ledger.feature };
      this.header.push({ type: "pool", name, memory: ledger.memory() });
      for (const { address: server, observation, leavers, checkouts } of polls.get(name)?.servers.values() ?? []) {
        this.header.push({ type: "polled", pool: name, server, observation, leavers: [...leavers] });
        for (const { data } of checkouts.values())
          this.header.push({ type: "checkout", pool: name, server, checkout: data });
      }
    }
    for (const [user, groups] of state.groups) this.header.push({ type: "groups", user, groups });
    for (const host of state.nodes) this.header.push({ type: "node", host });
    this.jobs = [...engine.jobs.values()];
    const { nextSerial } = engine;
    state.beforeChange = (job) => {
      if (job.serial < nextSerial && !this.copies.has(job)) this.copies.set(job, structuredClone(jobRecord(job)));
    };
  }

  /** Encode each part before the state changes again. */
  *parts(): Generator<SnapshotRecord[]> {
    yield* batches(this.header, PART_RECORDS);
    for (const jobs of batches(this.jobs, PART_RECORDS))
      yield jobs.map((job) => ({ type: "job", ...(this.copies.get(job) ?? jobRecord(job)) }));
  }

  close(): void {
    this.state.beforeChange = undefined;
  }
}

export function restoreRecord(state: LiveState, record: SnapshotRecord): void {
  switch (record.type) {
    case "totals": {
      const { seq, at, outcomes } = record;
      Object.assign(state, { seq, at, outcomes });
      return;
    }
    case "pool":
      state.engine.pool(record.name).ledger.recall(record.memory);
      return;
    case "polled": {
      const { leavers } = state.observe(record.pool, record.server, record.observation);
      for (const [user, at] of record.leavers) leavers.set(user, at);
      return;
    }
    case "checkout":
      state.polled(record.pool, record.server)?.hold(record.checkout);
      return;
    case "groups":
      state.groups.set(record.user, record.groups);
      return;
    case "node":
      state.nodes.add(record.host);
      return;
    case "job":
      state.names.add(state.engine.restore(record));
      return;
    default:
      record satisfies never;
  }
}

import type { LedgerMemory, PoolName } from "@usher/engine";
import { batches } from "../../policy/pace.ts";
import type { Admission } from "./admission.ts";
import type { LiveState, Outcome } from "./live-state.ts";
import type { Observation } from "./observation.ts";

const PART_RECORDS = 500;

export type SnapshotRecord =
  | { type: "totals"; seq: number; at: number; outcomes: Record<Outcome, number>; unhealthyServers: string[] }
  | {
      type: "pool";
      name: PoolName;
      memory: LedgerMemory;
      observations: [server: string, Observation][];
      leavers: [server: string, users: string[]][];
    }
  | { type: "admission"; admission: Admission };

/** The state as of one entry, to be read at leisure while it moves on. Until `close`, what changes is copied first. */
export class Snapshot {
  readonly seq: number;
  private readonly header: SnapshotRecord[];
  private readonly admissions: Admission[];
  private readonly copies = new Map<Admission, Admission>();

  constructor(private readonly state: LiveState) {
    const { seq, at, outcomes, unhealthyServers, pools, admissions } = state;
    this.seq = seq;
    this.header = [{ type: "totals", seq, at, outcomes: { ...outcomes }, unhealthyServers: [...unhealthyServers] }];
    for (const { name, ledger, observations, leavers } of pools.values()) {
      this.header.push({
        type: "pool",
        name,
        memory: ledger.memory(),
        observations: [...observations],
        leavers: Array.from(leavers, ([server, users]) => [server, [...users]]),
      });
    }
    this.admissions = [...admissions.byId.values()];
    state.beforeChange = (admission) => {
      if (!this.copies.has(admission)) this.copies.set(admission, { ...admission, grant: { ...admission.grant } });
    };
  }

  /** Encode each part before the state can change again. */
  *parts(): Generator<SnapshotRecord[]> {
    yield* batches(this.header, PART_RECORDS);
    for (const batch of batches(this.admissions, PART_RECORDS)) {
      yield batch.map((admission) => ({ type: "admission", admission: this.copies.get(admission) ?? admission }));
    }
  }

  close(): void {
    this.state.beforeChange = undefined;
  }
}

export function restoreRecord(state: LiveState, record: SnapshotRecord): void {
  if (record.type === "totals") {
    const { seq, at, outcomes, unhealthyServers } = record;
    Object.assign(state, { seq, at, outcomes, unhealthyServers: new Set(unhealthyServers) });
  } else if (record.type === "pool") {
    const pool = state.pool(record.name);
    pool.ledger.recall(record.memory);
    for (const [server, observation] of record.observations) pool.observe(server, observation);
    for (const [server, users] of record.leavers) pool.leavers.set(server, new Set(users));
  } else {
    const { admission } = record;
    state.pool(admission.request).ledger.hold(admission.grant);
    state.add(admission);
  }
}

import type { LedgerMemory, PoolName } from "@usher/engine";
import type { Admission } from "./admission.ts";
import { LiveState, type Outcome } from "./live-state.ts";
import type { Observation } from "./observation.ts";

interface Snapshot {
  seq: number;
  at: number;
  outcomes: Record<Outcome, number>;
  admissions: Admission[];
  pools: {
    name: PoolName;
    memory: LedgerMemory;
    observations: [string, Observation][];
    leavers: [string, string[]][];
  }[];
}

export function writeSnapshot({ seq, at, outcomes, admissions, pools }: LiveState): string {
  return JSON.stringify({
    seq,
    at,
    outcomes,
    admissions: [...admissions.byId.values()],
    pools: Array.from(pools.values(), ({ name, ledger, observations, leavers }) => ({
      name,
      memory: ledger.memory(),
      observations: [...observations],
      leavers: Array.from(leavers, ([server, users]) => [server, [...users]]),
    })),
  } satisfies Snapshot);
}

export function readSnapshot(text: string): LiveState {
  const { seq, at, outcomes, admissions, pools }: Snapshot = JSON.parse(text);
  const state = Object.assign(new LiveState(), { seq, at, outcomes });
  for (const { name, memory, observations, leavers } of pools) {
    const pool = state.poolOf(name);
    pool.ledger.recall(memory);
    for (const [server, observation] of observations) pool.observe(server, observation);
    for (const [server, users] of leavers) pool.leavers.set(server, new Set(users));
  }
  for (const admission of admissions) {
    state.add(admission);
    state.poolOf(admission.request).ledger.hold(admission.grant);
  }
  return state;
}

import { addressOf, type PoolName, poolLabel } from "@usher/engine";
import type { Admission, Job } from "../state/admission.ts";
import type { LiveState } from "../state/live-state.ts";
import { type PoolState, serverKey } from "../state/pool-state.ts";

export interface Holder extends PoolName {
  /** Absent for a checkout that a poll found and that no admission explains. */
  id?: string;
  server: string;
  user: string;
  host: string;
  seats: number;
  job?: Job;
  /** `checkedOut`: started, and seen by a poll. */
  state: "admitted" | "started" | "checkedOut" | "outside";
  /** ISO 8601. */
  since?: string;
}

export interface HolderQuery {
  /** `vendor:feature`. */
  pool?: string;
  /** `host:port`. */
  server?: string;
  /** Part of a user's name or a job's id, in any case. */
  search: string;
  limit: number;
}

export interface Holders {
  /** How many match; `holders` lists the first of them, each pool's oldest first. */
  total: number;
  holders: Holder[];
}

function holderOf(pool: PoolState, admission: Admission): Holder {
  const { id, request, job, grant, hosts, checkedOut, startedAt, admittedAt } = admission;
  return {
    ...pool.name,
    id,
    server: pool.addressOf(admission),
    user: request.user,
    host: hosts?.[0] ?? request.clientHost,
    seats: request.seats,
    job,
    state: checkedOut > 0 ? "checkedOut" : grant.started ? "started" : "admitted",
    since: new Date(startedAt ?? admittedAt).toISOString(),
  };
}

export function holdersOf(state: LiveState, query: HolderQuery): Holders {
  const search = query.search.toLowerCase();
  const wanted = query.server?.toLowerCase();
  const isNamed = (name: string | undefined): boolean =>
    search === "" || (name?.toLowerCase().includes(search) ?? false);
  const holders: Holder[] = [];
  let total = 0;

  for (const pool of state.pools.values()) {
    if (query.pool !== undefined && query.pool !== poolLabel(pool.name)) continue;
    for (const admission of pool.admissions) {
      if (!isNamed(admission.request.user) && !isNamed(admission.job?.id)) continue;
      if (wanted !== undefined && wanted !== pool.addressOf(admission).toLowerCase()) continue;
      if (total++ < query.limit) holders.push(holderOf(pool, admission));
    }
    for (const server of pool.ledger.servers) {
      if (wanted !== undefined && wanted !== serverKey(server)) continue;
      for (const { user, host, seats, startedAtMs } of pool.observations.get(serverKey(server))?.counts?.checkouts ??
        []) {
        if (!isNamed(user) || total++ >= query.limit) continue;
        const since = startedAtMs === undefined ? undefined : new Date(startedAtMs).toISOString();
        holders.push({ ...pool.name, server: addressOf(server), user, host, seats, state: "outside", since });
      }
    }
  }
  return { total, holders };
}

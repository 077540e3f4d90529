import { addressOf, type PoolName, poolLabel, type Server, usedSeats } from "@usher/engine";
import { paced } from "../../http/pace.ts";
import type { HeldAdmission, SchedulerJob } from "../state/live-job.ts";
import type { LiveState } from "../state/live-state.ts";
import { type PoolState, serverKey } from "../state/pool-state.ts";

export interface Holder extends PoolName {
  /** Absent for a checkout that a poll found and that no admission explains. */
  id?: string;
  server: string;
  user: string;
  host: string;
  seats: number;
  job?: SchedulerJob;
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
  /** Seats in use in these pools and servers whose holders no admission or poll names, whatever the search. */
  unknownSeats: number;
}

/** In use by the inventory's word, or by a poll's count with no checkout listed. */
export function unknownSeats(pool: PoolState, serverIndex: number): number {
  const listed = pool.inventory?.servers[serverIndex] as Server;
  const counts = pool.observation(listed)?.counts;
  if (counts === undefined) return usedSeats(listed);
  return (
    Math.max(
      0,
      [...counts.checkouts, ...(counts.reservations ?? [])].reduce((left, { seats }) => left - seats, counts.outside),
    ) + listed.reserved
  );
}

function describeHolder(pool: PoolState, admission: HeldAdmission): Holder {
  const { id, request, owner, grant, hosts, checkedOut, startedAt, admittedAt } = admission;
  return {
    ...pool.name,
    id,
    server: pool.addressOf(admission),
    user: request.user,
    host: hosts?.[0] ?? request.clientHost,
    seats: request.seats,
    job: owner.schedulerJob,
    state: checkedOut > 0 ? "checkedOut" : grant.started ? "started" : "admitted",
    since: new Date(startedAt ?? admittedAt).toISOString(),
  };
}

export async function findHolders(state: LiveState, query: HolderQuery): Promise<Holders> {
  const search = query.search.toLowerCase();
  const wanted = query.server?.toLowerCase();
  const isNamed = (name: string | undefined): boolean =>
    search === "" || (name?.toLowerCase().includes(search) ?? false);
  const holders: Holder[] = [];
  let total = 0;
  let unknown = 0;

  for await (const name of paced(state.poolNames())) {
    if (query.pool !== undefined && query.pool !== poolLabel(name)) continue;
    const pool = state.pool(name);
    for (const admission of pool.admissions) {
      if (!isNamed(admission.request.user) && !isNamed(admission.owner.schedulerJob?.id)) continue;
      if (wanted !== undefined && wanted !== pool.addressOf(admission).toLowerCase()) continue;
      if (total++ < query.limit) holders.push(describeHolder(pool, admission));
    }
    for (const [index, server] of pool.ledger.servers.entries()) {
      if (wanted !== undefined && wanted !== serverKey(server)) continue;
      unknown += unknownSeats(pool, index);
      if (pool.observations.size === 0) continue;
      for (const { user, host, seats, startedAtMs } of pool.observations.get(serverKey(server))?.counts?.checkouts ??
        []) {
        if (!isNamed(user) || total++ >= query.limit) continue;
        const since = startedAtMs === undefined ? undefined : new Date(startedAtMs).toISOString();
        holders.push({ ...pool.name, server: addressOf(server), user, host, seats, state: "outside", since });
      }
    }
  }
  return { total, holders, unknownSeats: unknown };
}

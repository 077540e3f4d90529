import { addressOf, type Grant, type PoolName, poolLabel, type Server, usedSeats } from "@usher/engine";
import type { SchedulerJob } from "../../history/activity.ts";
import { paced } from "../../http/pace.ts";
import { admissionId, isJobGrant } from "../state/caller.ts";
import type { LiveState } from "../state/live-state.ts";
import { idleSeats, serverKey } from "../state/observation.ts";
import type { OutsideGrant } from "../state/polled-server.ts";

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
export function unknownSeats(state: LiveState, pool: PoolName, serverIndex: number): number {
  const server = state.pool(pool).ledger.stock[serverIndex] as Server;
  const idle = idleSeats(state.polled(pool, addressOf(server))?.observation.counts?.reservations);
  return Math.max(server.reserved, usedSeats(server) - idle);
}

function describeHolder(state: LiveState, grant: Grant): Holder {
  const { vendor, feature, user, clientHost, seats } = grant.request;
  const common = { vendor, feature, server: state.addressOf(grant), user, seats };
  if (!isJobGrant(grant)) {
    const { startedAtMs, since } = (grant as OutsideGrant).data;
    return { ...common, host: clientHost, state: "outside", since: new Date(startedAtMs ?? since).toISOString() };
  }
  const { job, data, started, startedAt, admittedAt } = grant;
  return {
    ...common,
    id: admissionId(grant),
    host: data.hosts?.[0] ?? clientHost,
    job: job.data.schedulerJob,
    state: data.checkedOut > 0 ? "checkedOut" : started ? "started" : "admitted",
    since: new Date(startedAt ?? admittedAt).toISOString(),
  };
}

/** Jobs before outside checkouts, and the oldest of each first. */
function byAge(a: Grant, b: Grant): number {
  if (a.job && b.job) return a.admittedAt - b.admittedAt || a.job.serial - b.job.serial;
  return (a.outsideSince ?? -1) - (b.outsideSince ?? -1);
}

export async function findHolders(state: LiveState, query: HolderQuery): Promise<Holders> {
  const search = query.search.toLowerCase();
  const wanted = query.server?.toLowerCase();
  const isNamed = (name: string | undefined): boolean =>
    search === "" || (name?.toLowerCase().includes(search) ?? false);
  const isWanted = (grant: Grant): boolean =>
    (isNamed(grant.request.user) || (isJobGrant(grant) && isNamed(grant.job.data.schedulerJob?.id))) &&
    (wanted === undefined || wanted === state.addressOf(grant).toLowerCase());
  const holders: Holder[] = [];
  let total = 0;
  let unknown = 0;

  for await (const name of paced(state.poolNames())) {
    if (query.pool !== undefined && query.pool !== poolLabel(name)) continue;
    const { grants, servers } = state.pool(name).ledger;
    const found = grants.filter(isWanted);
    if (total < query.limit)
      for (const grant of found.sort(byAge).slice(0, query.limit - total)) holders.push(describeHolder(state, grant));
    total += found.length;
    for (const [index, server] of servers.entries())
      if (wanted === undefined || wanted === serverKey(server)) unknown += unknownSeats(state, name, index);
  }
  return { total, holders, unknownSeats: unknown };
}

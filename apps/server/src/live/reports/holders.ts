import { addressOf, type Grant, type PoolName, poolLabel, type Server, usedSeats } from "@usher/engine";
import type { SchedulerJob, StrayKind } from "../../history/activity.ts";
import { paced } from "../../http/pace.ts";
import { admissionId, isCheckedOut, isJobGrant, leaseOf } from "../state/caller.ts";
import type { LiveState } from "../state/live-state.ts";
import { idleSeats, type Stray, serverKey } from "../state/observation.ts";
import type { OutsideGrant } from "../state/polled-server.ts";

export interface Holder extends PoolName {
  /** Absent for a checkout that a poll found and that no admission explains. */
  id?: string;
  server: string;
  user: string;
  host: string;
  seats: number;
  job?: SchedulerJob;
  /** The feature that the job asked for, where these seats are drawn by it. */
  drawnFor?: string;
  /** `checkedOut`: started, and seen by a poll. */
  state: "admitted" | "started" | "checkedOut" | "outside" | StrayKind;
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
  /** A whole name. */
  user?: string;
  /** A whole id, as its scheduler has it. */
  job?: string;
  /** Strays are overdrawn and undeclared checkouts. */
  only?: "strays" | "admitted";
  limit: number;
}

export interface Holders {
  /** How many match; `holders` lists the first of them, each pool's oldest first. */
  total: number;
  holders: Holder[];
  /** Seats in use in these pools and servers whose holders no admission or poll names, whatever the search. */
  unknownSeats: number;
  /** How many of `total` are overdrawn or undeclared. */
  strays: number;
}

/** In use by the inventory's word, or by a poll's count with no checkout listed. */
export function unknownSeats(state: LiveState, pool: PoolName, serverIndex: number): number {
  const server = state.pool(pool).ledger.stock[serverIndex] as Server;
  const idle = idleSeats(state.polled(pool, addressOf(server))?.observation.counts?.reservations);
  return Math.max(server.reserved, usedSeats(server) - idle);
}

function strayOf(grant: Grant): Stray | undefined {
  return isJobGrant(grant) ? undefined : (grant as OutsideGrant).data.stray;
}

function schedulerJobOf(grant: Grant): SchedulerJob | undefined {
  return isJobGrant(grant) ? grant.job.data.schedulerJob : strayOf(grant)?.schedulerJob;
}

function describeHolder(state: LiveState, grant: Grant): Holder {
  const { vendor, feature, user, clientHost, seats } = grant.request;
  const common = { vendor, feature, server: state.addressOf(grant), user, seats, job: schedulerJobOf(grant) };
  if (!isJobGrant(grant)) {
    const { startedAtMs, since, stray } = (grant as OutsideGrant).data;
    return {
      ...common,
      host: clientHost,
      state: stray?.kind ?? "outside",
      since: new Date(startedAtMs ?? since).toISOString(),
    };
  }
  const { started, startedAt, admittedAt } = grant.drawnFor ?? grant;
  const lease = leaseOf(grant);
  return {
    ...common,
    id: admissionId(grant),
    host: lease.hosts?.[0] ?? clientHost,
    drawnFor: grant.drawnFor?.request.feature,
    state: isCheckedOut(lease) ? "checkedOut" : started ? "started" : "admitted",
    since: new Date(startedAt ?? admittedAt).toISOString(),
  };
}

/** Jobs before outside checkouts, and the oldest of each first. */
function byAge(a: Grant, b: Grant): number {
  if (a.job && b.job) return (a.drawnFor ?? a).admittedAt - (b.drawnFor ?? b).admittedAt || a.job.serial - b.job.serial;
  return (a.outsideSince ?? -1) - (b.outsideSince ?? -1);
}

export async function findHolders(state: LiveState, query: HolderQuery): Promise<Holders> {
  const search = query.search.toLowerCase();
  const wanted = query.server?.toLowerCase();
  const isNamed = (name: string | undefined): boolean =>
    search === "" || (name?.toLowerCase().includes(search) ?? false);
  const isWanted = (grant: Grant): boolean =>
    (query.user === undefined || query.user === grant.request.user) &&
    (query.job === undefined || query.job === schedulerJobOf(grant)?.id) &&
    (query.only === undefined || (query.only === "strays" ? strayOf(grant) !== undefined : isJobGrant(grant))) &&
    (isNamed(grant.request.user) || isNamed(schedulerJobOf(grant)?.id)) &&
    (wanted === undefined || wanted === state.addressOf(grant).toLowerCase());
  const holders: Holder[] = [];
  let total = 0;
  let unknown = 0;
  let strays = 0;

  for await (const name of paced(state.poolNames())) {
    if (query.pool !== undefined && query.pool !== poolLabel(name)) continue;
    const { grants, servers } = state.pool(name).ledger;
    const found = grants.filter(isWanted);
    if (total < query.limit)
      for (const grant of found.sort(byAge).slice(0, query.limit - total)) holders.push(describeHolder(state, grant));
    total += found.length;
    for (const grant of found) if (strayOf(grant) !== undefined) strays++;
    for (const [index, server] of servers.entries())
      if (wanted === undefined || wanted === serverKey(server)) unknown += unknownSeats(state, name, index);
  }
  return { total, holders, unknownSeats: unknown, strays };
}

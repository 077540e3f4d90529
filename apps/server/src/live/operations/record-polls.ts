import { type Pool, PoolMap, type PoolName, type Server } from "@usher/engine";
import { paced } from "../../http/pace.ts";
import { messages } from "../messages.ts";
import type { PolledFeature, ServerPoll } from "../poll.ts";
import type { CommitGroup } from "../state/commit-group.ts";
import type { Admission } from "../state/live-job.ts";
import { type PoolState, serverKey } from "../state/pool-state.ts";
import { matchCheckouts } from "./match-checkouts.ts";
import { releaseAll } from "./release.ts";

const NOT_LISTED = { en: messages.en.featureNotListed, ja: messages.ja.featureNotListed };
/** No pool's vendor is empty, so this can stand for one that the report does not name. */
const ANY_VENDOR = "";

interface Reading {
  poll: ServerPoll;
  features: PoolMap<PolledFeature>;
}

function serverAddresses(server: Server): string[] {
  return [serverKey(server), ...(server.triad ?? []).map((member) => member.toLowerCase())];
}

function indexFeatures(poll: ServerPoll): Reading {
  const features = new PoolMap<PolledFeature>();
  for (const polled of "features" in poll ? poll.features : []) {
    features.set({ vendor: polled.vendor ?? ANY_VENDOR, feature: polled.feature }, polled);
  }
  return { poll, features };
}

function record(
  group: CommitGroup,
  pool: PoolState,
  key: string,
  { poll, features }: Reading,
  started: Admission[],
  patienceMs: number,
): void {
  const last = pool.observations.get(key);
  // A poll from the future must neither block later ones nor stay fresh for longer.
  const at = Math.min(poll.at, group.now);
  if (last !== undefined && at < last.at && last.at <= group.now) return;
  const event = { type: "polled", pool: pool.name, server: key } as const;
  const times = { at, staleAt: at + poll.staleAfterMs };

  const polled = features.get(pool.name) ?? features.get({ vendor: ANY_VENDOR, feature: pool.name.feature });
  if (polled === undefined || polled.error !== undefined) {
    const problem = "error" in poll ? poll.error : (polled?.error ?? NOT_LISTED);
    group.emit({ ...event, observation: { ...times, problem, counts: last?.counts }, checkedOut: {} });
  } else if (polled.total === null) {
    group.emit({ ...event, observation: times, checkedOut: {} });
  } else {
    // A job that ended while the poll ran is still in it, and its seats are free all the same.
    const departed = pool.departures.filter((departure) => departure.server === key && departure.at > at);
    const { matched, outside } = matchCheckouts(
      [...started, ...departed.map(({ admission }) => admission)],
      polled.checkouts,
      last?.counts?.checkouts ?? [],
      pool.leavers.get(key),
    );
    const counts = {
      total: polled.total,
      outside: Math.max(
        0,
        matched.reduce((left, seats) => left - seats, polled.inUse),
      ),
      checkouts: outside,
      reservations: polled.reservations?.length ? polled.reservations : undefined,
    };
    const checkedOut = Object.fromEntries(started.map(({ id }, index) => [id, matched[index] as number]));
    group.emit({ ...event, observation: { ...times, counts }, checkedOut });
    releaseAll(
      group,
      started.filter((admission) => hasVanished(admission, at, patienceMs)),
      "vanished",
    );
  }
}

/** A job is left to its scheduler, which knows whether it runs. Of any other admission, polls are all that is known. */
function hasVanished({ owner, leaseMs, missingSince }: Admission, polledAt: number, patienceMs: number): boolean {
  return (
    owner.schedulerJob === undefined &&
    leaseMs === undefined &&
    missingSince !== undefined &&
    polledAt - missingSince >= patienceMs
  );
}

function startedByServer({ admissions, ledger }: PoolState): Map<Server | undefined, Admission[]> {
  const started = new Map<Server | undefined, Admission[]>(ledger.servers.map((server) => [server, []]));
  for (const admission of admissions) {
    if (admission.grant.started) started.get(ledger.serverOf(admission.grant))?.push(admission);
  }
  return started;
}

/** The pools that have one of the polled servers. */
export async function polledPools(inventory: readonly Pool[], polls: readonly ServerPoll[]): Promise<Pool[]> {
  const polled = new Set(polls.map(({ server }) => server.toLowerCase()));
  const pools: Pool[] = [];
  for await (const pool of paced(inventory)) {
    if (pool.servers.some((server) => serverAddresses(server).some((address) => polled.has(address)))) pools.push(pool);
  }
  return pools;
}

/** Returns the operation that records the polls in some of the pools. */
export function pollRecorder(
  polls: readonly ServerPoll[],
  patienceMs: number,
): (group: CommitGroup, pools: readonly PoolName[]) => void {
  const readings = new Map(polls.map((poll) => [poll.server.toLowerCase(), indexFeatures(poll)]));
  return (group, pools) => {
    for (const name of pools) {
      const pool = group.state.pool(name);
      let started: ReturnType<typeof startedByServer> | undefined;
      for (const server of pool.ledger.servers) {
        const heard = serverAddresses(server).flatMap((name) => readings.get(name) ?? []);
        const reading = heard.find(({ poll }) => "features" in poll) ?? heard[0];
        if (reading === undefined) continue;
        started ??= startedByServer(pool);
        record(group, pool, serverKey(server), reading, started.get(server) ?? [], patienceMs);
      }
    }
  };
}

export function forgetPolls(group: CommitGroup, servers: readonly string[]): void {
  for (const pool of group.state.pools.values()) {
    for (const server of servers.map((name) => name.toLowerCase())) {
      if (pool.observations.has(server)) group.emit({ type: "polled", pool: pool.name, server, checkedOut: {} });
    }
  }
}

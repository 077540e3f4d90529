import { addressOf, EXPIRY_WARNING_MS, type PoolName, poolLabel, type Server } from "@usher/engine";
import { paced } from "../../http/pace.ts";
import { whyUnhealthy } from "../../live/reports/stats.ts";
import type { Roster } from "../../live/schedulers/roster.ts";
import type { Moment } from "../../live/state/commit-group.ts";
import { type Observation, serverKey } from "../../live/state/observation.ts";
import type { Cause } from "../item.ts";
import { messages } from "../messages.ts";

export function poolPath({ vendor, feature }: PoolName): string {
  return `/pools/${encodeURIComponent(vendor)}/${encodeURIComponent(feature)}`;
}

function serverDown(server: Server, observation: Observation | undefined): Cause {
  const subject = serverKey(server);
  return {
    code: "ServerDown",
    subject,
    path: "/servers",
    text: (locale) => messages[locale].serverDown(addressOf(server), observation && whyUnhealthy(observation, locale)),
    event: { event: "server.unhealthy", server: subject },
    isSilence: observation !== undefined && observation.problem === undefined,
  };
}

/** The pool's first expiry, if it is near or past. */
function expiring(pool: PoolName, servers: readonly Server[], now: number): Cause | undefined {
  const [first] = servers
    .flatMap((server) => server.expiries?.map(({ date }) => ({ server, date })) ?? [])
    .sort((a, b) => a.date.localeCompare(b.date));
  if (first === undefined) return undefined;
  const { server, date } = first;
  const since = Date.parse(date) - EXPIRY_WARNING_MS;
  if (since > now) return undefined;
  const subject = poolLabel(pool);
  return {
    code: "Expiring",
    subject,
    since,
    path: poolPath(pool),
    text: (locale) =>
      messages[locale].expiring(subject, addressOf(server), date, date < new Date(now).toISOString().slice(0, 10)),
  };
}

/** A server is down if it is so in any pool. */
export async function findServerCauses({ state, inForce, now }: Moment): Promise<Cause[]> {
  const down = new Map<string, Cause>();
  const expiries: Cause[] = [];
  for await (const pool of paced(inForce.pools)) {
    const { servers } = state.pool(pool).ledger;
    for (const server of servers) {
      if (server.healthy || down.has(serverKey(server))) continue;
      down.set(serverKey(server), serverDown(server, state.polled(pool, addressOf(server))?.observation));
    }
    const expiry = expiring(pool, servers, now);
    if (expiry) expiries.push(expiry);
  }
  return [...down.values(), ...expiries];
}

export function findSilentAgents(roster: Roster): Cause[] {
  return roster
    .all()
    .filter(({ heardAt }) => roster.isSilent(heardAt))
    .map(({ name, heardAt }) => ({
      code: "AgentSilent",
      subject: name,
      since: heardAt,
      path: "/live",
      text: (locale) => messages[locale].agentSilent(name),
      isSilence: true,
    }));
}

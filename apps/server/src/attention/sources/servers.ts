import { addressOf, type PoolName, poolLabel, type Server } from "@usher/engine";
import { paced } from "../../http/pace.ts";
import { whyUnhealthy } from "../../live/reports/stats.ts";
import type { AgentReports } from "../../live/schedulers/agent-reports.ts";
import type { LiveView } from "../../live/state/commit-group.ts";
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
    path: `/live?q=${encodeURIComponent(subject)}`,
    text: (locale) => messages[locale].serverDown(addressOf(server), observation && whyUnhealthy(observation, locale)),
    event: { event: "server.unhealthy", server: subject },
    isSilence: observation !== undefined && observation.problem === undefined,
  };
}

function featureMissing(pool: PoolName, server: Server, observation: Observation): Cause {
  const label = poolLabel(pool);
  return {
    code: "FeatureMissing",
    subject: `${label} ${serverKey(server)}`,
    path: poolPath(pool),
    text: (locale) => messages[locale].featureMissing(label, addressOf(server), whyUnhealthy(observation, locale)),
  };
}

/** A server is down if it is so in any pool, unless it answers and only that feature is amiss. */
export async function findUnhealthy({ state, inForce, now }: LiveView): Promise<Cause[]> {
  const down = new Map<string, Cause>();
  const missing: Cause[] = [];
  for await (const pool of paced(inForce.pools)) {
    for (const server of state.pool(pool).ledger.servers) {
      if (server.healthy || down.has(serverKey(server))) continue;
      const seen = state.polled(pool, addressOf(server))?.observation;
      if (!seen?.isServerUp) down.set(serverKey(server), serverDown(server, seen));
      else if (now <= seen.staleAt) missing.push(featureMissing(pool, server, seen));
      else down.set(serverKey(server), serverDown(server, { ...seen, problem: undefined }));
    }
  }
  return [...down.values(), ...missing];
}

export function findSilentAgents(agentReports: AgentReports): Cause[] {
  return agentReports
    .all()
    .filter(({ heardAt }) => agentReports.isSilent(heardAt))
    .map(({ name, heardAt }) => ({
      code: "AgentSilent",
      subject: name,
      since: heardAt,
      path: "/live",
      text: (locale) => messages[locale].agentSilent(name),
      isSilence: true,
    }));
}

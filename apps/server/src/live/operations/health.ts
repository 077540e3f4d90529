import { paced } from "../../http/pace.ts";
import type { CommitGroup, Moment } from "../state/commit-group.ts";
import { serverKey } from "../state/observation.ts";

export interface HealthChange {
  /** `host:port` in lower case. */
  server: string;
  healthy: boolean;
}

/** How the servers differ from what was last announced. One is unhealthy if it is so in any pool. */
export async function findHealthChanges({ state, inForce }: Moment): Promise<HealthChange[]> {
  const unhealthy = new Set<string>();
  for await (const pool of paced(inForce.pools)) {
    for (const server of state.pool(pool).ledger.servers) if (!server.healthy) unhealthy.add(serverKey(server));
  }
  return [...new Set([...unhealthy, ...state.unhealthyServers])]
    .filter((server) => unhealthy.has(server) !== state.unhealthyServers.has(server))
    .map((server) => ({ server, healthy: !unhealthy.has(server) }));
}

/** Leaves out what another instance has announced meanwhile. */
export function announceHealth(group: CommitGroup, changes: readonly HealthChange[]): void {
  for (const change of changes) {
    if (group.state.unhealthyServers.has(change.server) === change.healthy)
      group.emit({ type: "healthChanged", ...change });
  }
}

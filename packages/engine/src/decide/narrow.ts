import { headroom, type ServerState } from "../model/pool.ts";
import { CANDIDATE } from "../model/target.ts";
import type { Match } from "./passes.ts";
import type { PoolLayout } from "./pool-layout.ts";

/** By server: the first rule that named it. */
type Named = (string | undefined)[];

/** What the merged actions say of each server. */
export interface Steering {
  keptOffBy: Named | undefined;
  preferredBy: Named | undefined;
  /** Empty where the `SendTo` actions have no server in common. */
  sentTo: readonly number[] | undefined;
  sentBy: string | undefined;
}

function name(
  named: Named | undefined,
  targets: readonly string[],
  { rule, on }: Match,
  layout: PoolLayout,
): Named | undefined {
  let marks = named;
  for (const target of targets) {
    const servers = target === CANDIDATE ? on : layout.byTarget.get(target);
    if (servers === undefined) continue;
    marks ??= new Array(layout.everyServer.length);
    for (const server of servers) marks[server] ??= rule.id;
  }
  return marks;
}

const UNSTEERED: Steering = { keptOffBy: undefined, preferredBy: undefined, sentTo: undefined, sentBy: undefined };

export function mergeSteering(matches: readonly Match[], layout: PoolLayout): Steering {
  if (matches.length === 0) return UNSTEERED;
  const steering: Steering = { keptOffBy: undefined, preferredBy: undefined, sentTo: undefined, sentBy: undefined };
  for (const match of matches) {
    const { id, keepOff, prefer, sendTo } = match.rule;
    if (keepOff.length > 0) steering.keptOffBy = name(steering.keptOffBy, keepOff, match, layout);
    if (prefer.length > 0) steering.preferredBy = name(steering.preferredBy, prefer, match, layout);
    for (const target of sendTo) {
      const named = layout.byTarget.get(target);
      if (named === undefined) continue;
      steering.sentTo = steering.sentTo?.filter((server) => named.includes(server)) ?? named;
      steering.sentBy ??= id;
    }
  }
  if (steering.sentTo?.length === 0) steering.sentBy = undefined;
  return steering;
}

export type Exclusion = "unhealthy" | "full" | "keptOff" | "notSentTo";

/** Whether the rules take the server away, however many seats it has. */
export function isSteeredAway(index: number, { keptOffBy, sentBy, sentTo }: Steering): boolean {
  return keptOffBy?.[index] !== undefined || (sentBy !== undefined && !sentTo?.includes(index));
}

/** Steps 4 to 6 for one server: the first that removes it, if any does. */
export function whyExcluded(
  server: ServerState,
  index: number,
  seats: number,
  steering: Steering,
): Exclusion | undefined {
  if (!server.healthy) return "unhealthy";
  if (headroom(server) < seats) return "full";
  if (!isSteeredAway(index, steering)) return undefined;
  return steering.keptOffBy?.[index] === undefined ? "notSentTo" : "keptOff";
}

const NO_SERVERS: readonly number[] = [];

/** Steps 4 to 6. Often all are left or none, which takes no new list. */
export function serversLeft(
  servers: readonly ServerState[],
  seats: number,
  steering: Steering,
  { everyServer }: PoolLayout,
): readonly number[] {
  let count = 0;
  for (let index = 0; index < servers.length; index++)
    if (!whyExcluded(servers[index] as ServerState, index, seats, steering)) count++;
  if (count === 0 || count === servers.length) return count === 0 ? NO_SERVERS : everyServer;
  const left = new Array<number>(count);
  for (let index = 0, place = 0; place < count; index++)
    if (!whyExcluded(servers[index] as ServerState, index, seats, steering)) left[place++] = index;
  return left;
}

/** Step 8. Gives back the same list where no preferred server is left. */
export function preferred(left: readonly number[], { preferredBy }: Steering): readonly number[] {
  const kept = preferredBy && left.filter((server) => preferredBy[server] !== undefined);
  return kept?.length ? kept : left;
}

import { type KnownNames, knownNames } from "@usher/analysis";
import {
  addressOf,
  type FactName,
  type NamedList,
  ownSeats,
  type Pool,
  type Server,
  type ServerNamer,
  serverNamer,
  targetKeysOf,
} from "@usher/engine";
import type { ProposalDetail } from "@usher/server/contract";
import type { Tree } from "../model/tree.ts";
import { toCondition } from "../model/tree-condition.ts";

/** What the editor knows of the site, for suggestions and warnings. */
export interface Site extends KnownNames {
  pools: readonly Pool[];
  /** Undefined until they have loaded. */
  lists: readonly NamedList[] | undefined;
  /** Of the saved documents of the draft's kind. */
  ids: ReadonlySet<string>;
  shorten: ServerNamer | undefined;
  /** The draft's base, where that is a proposal. The pools, lists and ids are as it would leave them. */
  proposal?: ProposalDetail;
  /** By list id, the proposals that would add one of the lists. To use such a list is to work in its proposal. */
  listProposals?: ReadonlyMap<string, ProposalDetail>;
}

export function describeSite(pools: readonly Pool[], lists?: readonly NamedList[], ids: readonly string[] = []): Site {
  const addresses = pools.flatMap((pool) => pool.servers.map(addressOf));
  const shorten = addresses.length > 0 ? serverNamer(addresses) : undefined;
  return { ...knownNames(pools), pools, lists, ids: new Set(ids), shorten };
}

/** Every value that a fact can have, for the facts where that is known. */
export function knownValues({ names }: Site, fact: FactName): ReadonlySet<string> | undefined {
  return names[fact as keyof typeof names];
}

/** The pools that the top-level vendor and feature conditions leave; all of them if they leave none. */
export function poolsInScope(when: Tree, pools: readonly Pool[]): readonly Pool[] {
  const root = toCondition(when);
  let left = pools;
  for (const item of root.type === "allOf" ? root.items : [root]) {
    if (item.type !== "compare" || (item.op !== "eq" && item.op !== "in")) continue;
    const { fact, value } = item;
    if (fact !== "vendor" && fact !== "feature") continue;
    const wanted = new Set([value].flat());
    left = left.filter((pool) => wanted.has(pool[fact]));
  }
  return left.length > 0 ? left : pools;
}

/** Each server once, with its seats summed over the pools. */
export function distinctServers(pools: readonly Pool[]): Server[] {
  const byAddress = new Map<string, Server>();
  for (const server of pools.flatMap((pool) => pool.servers)) {
    const [address] = targetKeysOf(server);
    const seen = byAddress.get(address);
    byAddress.set(address, seen ? sumServers(seen, server) : server);
  }
  return [...byAddress.values()];
}

export function sumServers(a: Server, b: Server): Server {
  return {
    ...a,
    total: ownSeats(a) + ownSeats(b),
    consumed: a.consumed + b.consumed,
    reserved: a.reserved + b.reserved,
    healthy: a.healthy && b.healthy,
    costPerSeatHour: Math.max(a.costPerSeatHour, b.costPerSeatHour),
  };
}

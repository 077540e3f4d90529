import { nearMiss, normaliseTarget, type Pool, targetKeysOf } from "@usher/engine";

export type NamingFact = "vendor" | "feature" | "serverId" | "serverName";

/** What the inventory calls things. */
export interface KnownNames {
  names: Record<NamingFact, ReadonlySet<string>>;
  /** Every target that names a server, in lower case. */
  targets: ReadonlySet<string>;
}

export function knownNames(pools: readonly Pool[]): KnownNames {
  const servers = pools.flatMap((pool) => pool.servers);
  return {
    names: {
      vendor: new Set(pools.map(({ vendor }) => vendor)),
      feature: new Set(pools.map(({ feature }) => feature)),
      serverId: new Set(servers.map(({ id }) => id)),
      serverName: new Set(servers.map(({ host }) => host)),
    },
    targets: new Set(servers.flatMap(targetKeysOf)),
  };
}

/** A licence path, or a server's short name, is a likelier slip than a typo. */
export function meantServer(name: string, known: ReadonlySet<string>): string | undefined {
  const target = normaliseTarget(name);
  if (known.has(target)) return target;
  const [host, port] = target.toLowerCase().split(/(?=:\d+$)/);
  const isLonger = (other: string): boolean =>
    other.toLowerCase().startsWith(`${host}.`) && (port === undefined ? !/:\d+$/.test(other) : other.endsWith(port));
  return [...known].find(isLonger) ?? nearMiss(target, known);
}

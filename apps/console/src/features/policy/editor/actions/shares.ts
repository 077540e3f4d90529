import { type Server, targetKeysOf } from "@usher/engine";

export interface Shares {
  /** A percentage for each entry. */
  listed: number[];
  /** The pool's other servers, which weigh 1 each. */
  unlisted: { count: number; percent: number };
}

/** How a weighted round-robin divides the seats while every server has room. Targets are in lower case. */
export function weightShares(
  entries: readonly { target: string; weight: number }[],
  servers: readonly Server[],
): Shares {
  const keys = servers.map(targetKeysOf);
  const left = new Set(keys);
  const seen = new Set<string>();
  const weights = entries.map(({ target, weight }) => {
    const named = keys.filter((each) => each.includes(target));
    // A server listed twice takes its first entry. One that is not in the inventory is taken on trust.
    const count = named.length > 0 ? named.filter((each) => left.delete(each)).length : Number(!seen.has(target));
    if (target !== "") seen.add(target);
    return weight > 0 ? weight * count : 0;
  });
  const total = weights.reduce((sum, weight) => sum + weight, left.size) || 1;
  return {
    listed: weights.map((weight) => (weight * 100) / total),
    unlisted: { count: left.size, percent: (left.size * 100) / total },
  };
}

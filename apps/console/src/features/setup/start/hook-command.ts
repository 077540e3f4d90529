import { type PoolName, poolLabel } from "@usher/engine";

/** A longer command could not be read through before it is run. */
const MOST_LICENCES = 30;
const PER_LINE = 3;
/** What a shell takes without quotes, and `--licence` as one name. */
const PLAIN = /^[\p{L}\p{N}_.:+/-]+$/u;

export interface HookCommand {
  text: string;
  /** The labels of the pools that it does not name. */
  leftOut: string[];
}

/** Each pool goes by its feature in lower case, so of two that would share a name the second is left out. */
export function hookCommand(scheduler: string, url: string, pools: readonly PoolName[]): HookCommand {
  const byName = new Map<string, string>();
  const leftOut: string[] = [];
  for (const pool of pools) {
    const [name, label] = [pool.feature.toLowerCase(), poolLabel(pool)];
    if (byName.size < MOST_LICENCES && PLAIN.test(label) && !byName.has(name)) byName.set(name, label);
    else leftOut.push(label);
  }
  if (byName.size === 0) byName.set("matlab", "MLM:MATLAB");
  const licences = Array.from(byName, ([name, label], at) => {
    const lineBreak = at > 0 && at % PER_LINE === 0 ? "\\\n    " : "";
    return `${lineBreak}${name}=${label}`;
  });
  return { text: `usher hook-config ${scheduler} --url ${url} \\\n  --licence ${licences.join(" ")}`, leftOut };
}

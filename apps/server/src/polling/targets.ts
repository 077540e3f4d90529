import { addressOf, LICENCE_MANAGERS, type LicenceManager, type Pool, type PoolName } from "@usher/engine";
import type { ServerAddress } from "@usher/importers";
import type { Config } from "../config.ts";
import { isSample } from "../policy/samples.ts";

/** A licence server of the inventory, with every pool that it is in. */
export interface Target extends ServerAddress {
  manager: LicenceManager | undefined;
  pools: PoolName[];
}

export interface Command {
  program: string;
  args: string[];
}

export function targetKey(target: ServerAddress): string {
  return addressOf(target).toLowerCase();
}

/** Each real server once. The sample servers do not exist, and are never contacted. */
export function targetsIn(pools: readonly Pool[]): Target[] {
  const targets = new Map<string, Target>();
  for (const pool of pools.filter((pool) => !isSample("pool", pool))) {
    for (const { host, port, triad, manager } of pool.servers) {
      const target = targets.get(targetKey({ host, port })) ?? { host, port, manager, pools: [] };
      target.triad ??= triad;
      target.manager ??= manager;
      target.pools.push({ vendor: pool.vendor, feature: pool.feature });
      targets.set(targetKey(target), target);
    }
  }
  return [...targets.values()];
}

type Programs = Pick<Config, "lmutilPath" | "rlmutilPath">;

function programFor(manager: LicenceManager, paths: Programs): string | undefined {
  return manager === "rlm" ? paths.rlmutilPath : paths.lmutilPath;
}

export function pollableManagers(paths: Programs): LicenceManager[] {
  return LICENCE_MANAGERS.filter((manager) => programFor(manager, paths) !== undefined);
}

/** Undefined where the server's manager has no program. One that names no manager gets lmutil, if there is one. */
export function commandFor(target: Target, paths: Programs): Command | undefined {
  const manager = target.manager ?? (paths.lmutilPath === undefined ? "rlm" : "flexlm");
  const program = programFor(manager, paths);
  if (program === undefined) return undefined;
  // Each member starts with its port, so that no host can pass for an option or a file.
  const members = (target.triad ?? [addressOf(target)]).map((member) => {
    const [, host = member, port = target.port] = /^(.+):(\d+)$/.exec(member) ?? [];
    return `${port}@${host}`;
  });
  return { program, args: [manager === "rlm" ? "rlmstat" : "lmstat", "-a", "-c", members.join(",")] };
}

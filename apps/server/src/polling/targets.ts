import { addressOf, type LicenceManager, type Pool } from "@usher/engine";
import {
  KNOWN_MANAGERS,
  type KnownManager,
  MANAGERS,
  parseServerAddress,
  type ServerAddress,
  type StatusProgram,
  type TiedPool,
} from "@usher/importers";
import type { Config } from "../config.ts";
import { isSample } from "../policy/samples.ts";

/** A licence server of the inventory, with every pool that it is in. */
export interface Target extends ServerAddress {
  manager: LicenceManager | undefined;
  pools: TiedPool[];
}

export interface Command {
  program: string;
  args: string[];
  /** For its standard input. */
  input?: string;
}

export function targetKey(target: ServerAddress): string {
  return addressOf(target).toLowerCase();
}

/** Each real server once. The sample servers do not exist, and are never contacted. */
export function targetsIn(pools: readonly Pool[]): Target[] {
  const targets = new Map<string, Target>();
  for (const pool of pools.filter((pool) => !isSample("pool", pool))) {
    for (const { host, port, triad, manager, total } of pool.servers) {
      const target = targets.get(targetKey({ host, port })) ?? { host, port, manager, pools: [] };
      target.triad ??= triad;
      target.manager ??= manager;
      target.pools.push({ vendor: pool.vendor, feature: pool.feature, draws: pool.draws, total });
      targets.set(targetKey(target), target);
    }
  }
  return [...targets.values()];
}

type Programs = Pick<Config, `${StatusProgram}Path`>;

function programFor(manager: KnownManager, paths: Programs): string | undefined {
  return paths[`${MANAGERS[manager].program}Path`];
}

export function pollableManagers(paths: Programs): KnownManager[] {
  return KNOWN_MANAGERS.filter((manager) => programFor(manager, paths) !== undefined);
}

/** Undefined where the server's manager has no program. One that names no manager gets the first program that is set. */
export function commandFor(target: Target, paths: Programs): Command | undefined {
  const manager = target.manager ?? pollableManagers(paths)[0];
  if (manager === undefined || manager === "other") return undefined;
  const program = programFor(manager, paths);
  const [first = target, ...others] = (target.triad ?? []).map(
    (member) => parseServerAddress(member) ?? { host: member, port: target.port },
  );
  return program === undefined ? undefined : { program, ...MANAGERS[manager].command([first, ...others]) };
}

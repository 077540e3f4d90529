import { addressOf, type Locale } from "@usher/engine";
import {
  type KnownManager,
  MANAGERS,
  parseServerAddress,
  type ReportedInventory,
  type ServerAddress,
  ServerIndex,
} from "@usher/importers";
import { Problem } from "../http/problem.ts";
import { messages } from "./messages.ts";
import { beginningOf } from "./read-poll.ts";
import type { Run } from "./run-program.ts";
import type { Target } from "./targets.ts";

const TRIAD_SIZE = 3;

/** One address or a triad's three, as in a licence path. A host alone gets the manager's usual port. */
export function readAddress(text: string, manager: KnownManager): ServerAddress | undefined {
  const members = text.split(",").map((typed) => {
    const member = typed.trim().replace(/^@/, "");
    return parseServerAddress(member) ?? parseServerAddress(`${member}:${MANAGERS[manager].port}`);
  });
  if (!members.every((member) => member !== undefined)) return undefined;
  if (members.length === 1) return members[0];
  return members[0] && members.length === TRIAD_SIZE ? { ...members[0], triad: members.map(addressOf) } : undefined;
}

/** How to ask at a typed address, the likeliest way first. */
export function targetsAt(text: string, managers: readonly KnownManager[]): Target[] {
  const isAtUsualPort = (manager: KnownManager): number =>
    Number(readAddress(text, manager)?.port === MANAGERS[manager].port);
  return managers
    .toSorted((a, b) => isAtUsualPort(b) - isAtUsualPort(a))
    .flatMap((manager): Target[] => {
      const address = readAddress(text, manager);
      return address ? [{ ...address, manager, pools: [] }] : [];
    });
}

/** A server may call itself by a name that only its own host resolves, so it is kept under the one that reached it. */
function underAddress(
  report: ReportedInventory,
  reported: ServerAddress,
  { host, port, triad }: Target,
): ReportedInventory {
  const address = { host, port, ...(triad && { triad: [...triad] }) };
  const isReported = (server: ServerAddress): boolean => addressOf(server) === addressOf(reported);
  const moved = <Server extends ServerAddress>(servers: Server[]): Server[] =>
    servers.filter(isReported).map((server) => ({ ...server, ...address }));
  const placed = <Entry extends { server: string }>(entries: Entry[]): Entry[] =>
    entries
      .filter(({ server }) => server === addressOf(reported))
      .map((entry) => ({ ...entry, server: addressOf(address) }));
  return {
    ...report,
    servers: moved(report.servers),
    pools: report.pools.map((pool) => ({ ...pool, servers: moved(pool.servers) })).filter(({ servers }) => servers[0]),
    uncounted: placed(report.uncounted),
    checkouts: placed(report.checkouts),
  };
}

interface Means {
  inventory: ServerIndex<Target>;
  run(target: Target): Promise<Run>;
  read(output: Buffer, target: Target): Promise<ReportedInventory>;
}

/** The server's pools, or why there is no telling. */
async function ask(
  target: Target,
  { inventory, run, read }: Means,
  locale: Locale,
): Promise<ReportedInventory | string> {
  const t = messages[locale];
  const ran = await run(target);
  if ("error" in ran) return ran.error[locale];
  let report: ReportedInventory;
  try {
    report = await read(ran.output, target);
  } catch (error) {
    if (error instanceof Problem && error.status === 422) return t.unreadable(beginningOf(ran.output));
    throw error;
  }
  const { servers } = report;
  const server = servers.length === 1 ? servers[0] : new ServerIndex(servers).find(target);
  if (!server) return t.otherServers(servers.slice(0, 5).map(addressOf).join(", "));
  if (server.problem !== undefined) return t.serverDown(server.problem);
  // Saved again under an alias, a known server's seats would count twice.
  const isAlias = !new ServerIndex([server]).find(target) && !inventory.find(target);
  return isAlias && inventory.find(server) ? report : underAddress(report, server, target);
}

/** Asks each way in turn, until the server answers. */
export async function discover(targets: readonly Target[], means: Means, locale: Locale): Promise<ReportedInventory> {
  const failures: string[] = [];
  for (const target of targets) {
    const answer = await ask(target, means, locale);
    if (typeof answer !== "string") return answer;
    failures.push(`${addressOf(target)}: ${answer}`);
  }
  throw new Problem(422, "NoAnswer", failures.join(" "));
}

import { addressOf } from "@usher/engine";
import { ServerIndex, tiedPools } from "@usher/importers";
import { paced } from "../http/pace.ts";
import { Problem } from "../http/problem.ts";
import { noCounts } from "../imports/messages.ts";
import type { FeaturePart, PackedServer, PollInput } from "../imports/poll-task.ts";
import type { ImportWorkers } from "../imports/service.ts";
import type { Checkout, PolledFeature, Translated } from "../live/poll.ts";
import { transferable } from "../threads/protocol.ts";
import { reason } from "./messages.ts";
import type { Target } from "./targets.ts";

export type Finding = { features: PolledFeature[] } | { error: Translated };

const QUOTED_BYTES = 300;

/** For a message about output that is no report. */
export function beginningOf(output: Buffer): string {
  return output
    .toString("utf8", 0, QUOTED_BYTES)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** What the worker needs to know of the servers. */
export function tiedServers(targets: readonly Target[]): PollInput["tied"] {
  return targets
    .map((target) => ({ ...target, pools: tiedPools(target.pools) }))
    .filter(({ pools }) => pools.length > 0);
}

/** Admissions go on between the pieces. */
async function unpack(pieces: readonly string[]): Promise<PolledFeature[]> {
  const features: (PolledFeature & { checkouts: Checkout[] })[] = [];
  for await (const piece of paced(pieces)) {
    for (const { goesOn, checkouts, ...feature } of JSON.parse(piece) as FeaturePart[]) {
      if (goesOn) features.at(-1)?.checkouts.push(...checkouts);
      else features.push({ ...feature, checkouts: [...checkouts] });
    }
  }
  return features;
}

/** What a poll says of a server of the inventory. */
export async function serverFinding(server: PackedServer, target: Target): Promise<Finding> {
  const { problem: down } = server;
  if (down !== undefined) return { error: reason((words) => words.serverDown(down)) };
  const features = await unpack(server.pieces);
  // LM-X prints in capitals a vendor that a site may have typed otherwise.
  const vendors = new Set(target.pools.map(({ vendor }) => vendor));
  const spellings = new Map(Array.from(vendors, (vendor) => [vendor.toLowerCase(), vendor]));
  for (const entry of features) {
    if (entry.vendor !== null && !vendors.has(entry.vendor))
      entry.vendor = spellings.get(entry.vendor.toLowerCase()) ?? entry.vendor;
  }
  // A daemon that is down may list none of its features.
  for (const { vendor, feature } of target.pools) {
    const problem = server.downVendors.get(vendor);
    if (problem === undefined) continue;
    features.push({
      vendor,
      feature,
      total: 0,
      inUse: 0,
      checkouts: [],
      error: noCounts(problem),
      isDaemonDown: true,
    });
  }
  return { features };
}

/** Reads the answer of one server, which may call itself by another name than the one it was asked by. */
export async function readPoll(workers: ImportWorkers, output: Buffer, target: Target, at: number): Promise<Finding> {
  const { host, port } = target;
  const beginning = beginningOf(output);
  let servers: PackedServer[];
  try {
    const input: PollInput = { body: output, locale: "en", at, server: { host, port }, tied: tiedServers([target]) };
    servers = await workers.run("poll", input, { transfer: transferable(output) });
  } catch (error) {
    if (!(error instanceof Problem && [400, 413, 422].includes(error.status))) throw error;
    const cause = error.code === "NotAReport" ? beginning : error.message;
    return { error: reason((words) => words.unreadable(cause)) };
  }
  const server = servers.length === 1 ? servers[0] : new ServerIndex(servers).find(target);
  if (server) return serverFinding(server, target);
  return { error: reason((words) => words.otherServers(servers.slice(0, 5).map(addressOf).join(", "))) };
}

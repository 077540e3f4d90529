import { addressOf } from "@usher/engine";
import { type LocatedServer, problemOf, ServerIndex } from "@usher/importers";
import { Problem } from "../http/problem.ts";
import type { ImportWorkers } from "../imports/service.ts";
import type { PolledFeature, Translated } from "../live/poll.ts";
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

/** What a report says of a server, in the terms of the live seat count. `at` is when the poll began. */
export function serverFinding(server: LocatedServer, target: Target, at: number): Finding {
  const { problem: down, reportedAt } = server;
  if (down !== undefined) return { error: reason((words) => words.serverDown(down)) };
  const failure = (problem: string): Translated => reason((words) => words.noCounts(problem));

  // A daemon that is down may list none of its features.
  const unlisted = target.pools.flatMap((pool): PolledFeature[] => {
    const problem = server.downVendors.get(pool.vendor);
    return problem === undefined ? [] : [{ ...pool, total: 0, inUse: 0, checkouts: [], error: failure(problem) }];
  });
  const listed = server.features
    .filter(({ vendor }) => !server.downVendors.has(vendor ?? ""))
    .map((entry): PolledFeature => {
      const problem = problemOf(server, entry);
      return {
        vendor: entry.vendor,
        feature: entry.feature,
        total: entry.state === "uncounted" ? null : entry.total,
        inUse: entry.used,
        reservations: entry.reservations,
        // A checkout's age on the report's own clock needs no time zone.
        checkouts: entry.checkouts.map(({ start, ...checkout }) =>
          start && reportedAt ? { ...checkout, startedAtMs: at - (reportedAt - Date.parse(`${start}Z`)) } : checkout,
        ),
        ...(entry.expiries && { expiries: entry.expiries }),
        ...(problem !== undefined && { error: failure(problem) }),
      };
    });
  return { features: [...listed, ...unlisted] };
}

/** Reads the answer of one server, which may call itself by another name than the one it was asked by. */
export async function readPoll(workers: ImportWorkers, output: Buffer, target: Target, at: number): Promise<Finding> {
  let servers: LocatedServer[];
  try {
    const { host, port } = target;
    servers = await workers.run("status", { body: output, locale: "en", server: { host, port } });
  } catch (error) {
    if (!(error instanceof Problem && error.code === "NotAReport")) throw error;
    return { error: reason((words) => words.unreadable(beginningOf(output))) };
  }
  const server = servers.length === 1 ? servers[0] : new ServerIndex(servers).find(target);
  if (server) return serverFinding(server, target, at);
  return { error: reason((words) => words.otherServers(servers.slice(0, 5).map(addressOf).join(", "))) };
}

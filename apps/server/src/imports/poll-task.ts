import type { FieldError, Locale } from "@usher/engine";
import {
  type LocatedServer,
  parseStatus,
  problemOf,
  readJsonPoll,
  type ServerAddress,
  ServerIndex,
  type TiedPool,
  withDrawnFeatures,
} from "@usher/importers";
import { parseJson } from "../http/input.ts";
import { batches } from "../http/pace.ts";
import { Problem } from "../http/problem.ts";
import type { PolledFeature } from "../live/poll.ts";
import { noCounts } from "./messages.ts";

export interface PollInput {
  body: Uint8Array;
  locale: Locale;
  /** When the poll began. */
  at: number;
  /** The server that was asked, which may call itself by another name. */
  server?: ServerAddress;
  /** The servers that have suites or tokens. */
  tied: (ServerAddress & { pools: TiedPool[] })[];
}

/** A feature with many checkouts is several parts, of which all but the first `goOn`. */
export type FeaturePart = PolledFeature & { goesOn: boolean };

export interface PackedServer extends Pick<LocatedServer, "host" | "port" | "triad" | "problem" | "downVendors"> {
  /** JSON lists of parts. Receiving objects would hold the server's thread for all of them at once. */
  pieces: string[];
}

const LINES_PER_PIECE = 500;

function polledFeatures(server: LocatedServer, pools: readonly TiedPool[], at: number): PolledFeature[] {
  const { reportedAt } = server;
  return withDrawnFeatures(server.features, pools)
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
        expiries: entry.expiries,
        showsEverySeat: entry.showsEverySeat,
        error: problem === undefined ? undefined : noCounts(problem),
      };
    });
}

function* inPieces(features: readonly PolledFeature[]): Generator<string> {
  let parts: FeaturePart[] = [];
  let lines = 0;
  for (const feature of features) {
    const [first = [], ...others] = batches(feature.checkouts, LINES_PER_PIECE);
    for (const checkouts of [first, ...others]) {
      parts.push({ ...feature, checkouts, goesOn: checkouts !== first });
      lines += 1 + checkouts.length;
      if (lines < LINES_PER_PIECE) continue;
      yield JSON.stringify(parts);
      [parts, lines] = [[], 0];
    }
  }
  yield JSON.stringify(parts);
}

function readServers({ body, locale, server }: PollInput): LocatedServer[] {
  // A poll has nobody to ask for an encoding, and one odd name must not make its server unhealthy.
  const text = new TextDecoder().decode(body);
  // JSON below a comment is still meant as JSON, and its error says where it goes wrong.
  if (!/^\s*\{|^.{0,1000}?"features"\s*:/s.test(text)) return parseStatus(text, { locale, server }).servers;
  const poll = readJsonPoll(parseJson(Buffer.from(text), locale), locale, server);
  if (poll.ok) return [poll.value];
  const [{ path, message }] = poll.errors as [FieldError];
  throw new Problem(422, "InvalidInput", `${path}: ${message}`, { errors: poll.errors });
}

/** Runs in a worker: reads a status report or a JSON poll, in the terms of the live seat count. */
export function packPoll(input: PollInput): PackedServer[] {
  const servers = readServers(input);
  const tied = new ServerIndex(input.tied);
  return servers.map((server) => {
    const { host, port, triad, problem, downVendors } = server;
    const { pools = [] } = tied.find((servers.length === 1 && input.server) || server) ?? {};
    const pieces = problem === undefined ? [...inPieces(polledFeatures(server, pools, input.at))] : [];
    return { host, port, triad, problem, downVendors, pieces };
  });
}

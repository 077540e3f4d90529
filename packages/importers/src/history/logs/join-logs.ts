import { Overlaps } from "../overlaps.ts";
import type { LogEvent, Stretch } from "./log.ts";
import { JITTER } from "./log-clock.ts";

/** The logs of one licence server, the oldest first. */
interface ServerLogs {
  logs: Stretch[];
  host: string | undefined;
  end: number;
}

export interface JoinedLogs {
  /** In the order of time. */
  events: LogEvent[];
  /** For each server, the time of its last line. */
  ends: number[];
  repeated: number;
}

/** A name without what rotation adds to it: `lic01.log.2.gz` and `lic01.log-20270301` are both `lic01.log`. */
export function unrotatedName(name: string): string {
  return name.replace(/\.gz$/i, "").replace(/[-._](?:\d+|old|bak)(?=[-._]|$)/gi, "");
}

/** Enough of a log's first events to tell whether it repeats another. */
const EVENTS_COMPARED = 200;

const isOfSeats = ({ seats }: LogEvent): boolean => seats > 0;
const describe = ({ at, kind, client, seats, details }: LogEvent): string =>
  `${at} ${kind} ${client.id} ${seats} ${details?.handle}`;

/** The events of `log` that the server's logs have already, and how many it has in all for the time that they cover, up to `until`. */
function findRepeats(server: ServerLogs, log: Stretch, until = log.end): { repeats: Set<LogEvent>; compared: number } {
  const overlaps = new Overlaps();
  for (const { events, end } of server.logs) {
    if (end < log.start) continue;
    for (const event of events) if (event.at >= log.start && event.at <= until) overlaps.isRepeat(describe(event));
  }
  overlaps.nextFile();
  const compared = server.end < log.start ? [] : log.events.filter(({ at }) => at <= server.end && at <= until);
  const repeats = new Set(compared.filter((event) => overlaps.isRepeat(describe(event))));
  return { repeats, compared: compared.filter(isOfSeats).length };
}

/**
 * The server whose logs this one carries on. Few logs name their server, so it is one whose events this log repeats,
 * or else one that has fallen silent: by its name, by the file's name, or the last to do so.
 */
function findServer(servers: ServerLogs[], log: Stretch): ServerLogs | undefined {
  const sampleEnd = log.events.filter(isOfSeats)[EVENTS_COMPARED]?.at;
  const name = unrotatedName(log.name);
  const fits = servers.flatMap((server) => {
    if (server.host && log.host && server.host !== log.host) return [];
    const { repeats, compared } = findRepeats(server, log, sampleEnd);
    const shared = [...repeats].filter(isOfSeats).length;
    const isCopy = shared > 0 && shared >= compared / 2;
    if (!isCopy && compared > 0 && server.end > log.start + JITTER) return [];
    const likeness = [isCopy, log.host && server.host, unrotatedName(server.logs.at(-1)?.name ?? "") === name];
    return { server, rank: likeness.reduce((rank: number, isSo) => 2 * rank + (isSo ? 1 : 0), 0) };
  });
  return fits.sort((a, b) => b.rank - a.rank || b.server.end - a.server.end)[0]?.server;
}

/** Joins the rotated logs of each server, counts their overlaps once, and merges the servers. */
export function joinLogs(logs: readonly Stretch[]): JoinedLogs {
  const servers: ServerLogs[] = [];
  let repeated = 0;
  const inOrder = logs.filter(({ events }) => events.length > 0).sort((a, b) => a.start - b.start || b.end - a.end);
  for (const log of inOrder) {
    const server = findServer(servers, log) ?? { logs: [], host: undefined, end: Number.NEGATIVE_INFINITY };
    if (server.logs.length === 0) servers.push(server);
    const { repeats } = findRepeats(server, log);
    if (repeats.size > 0) {
      log.events = log.events.filter((event) => !repeats.has(event));
      repeated += [...repeats].filter(isOfSeats).length;
    }
    const number = servers.indexOf(server);
    for (const event of log.events) event.server = number;
    server.logs.push(log);
    server.host ??= log.host;
    server.end = Math.max(server.end, log.end);
  }
  const events = inOrder.length === 1 ? (inOrder[0]?.events ?? []) : inOrder.flatMap((log) => log.events);
  if (inOrder.length > 1) events.sort((a, b) => a.at - b.at);
  return { events, ends: servers.map(({ end }) => end), repeated };
}

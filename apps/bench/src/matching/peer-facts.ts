import {
  type Address,
  comparesOf,
  type FactName,
  localClock,
  parseAddress,
  type Rule,
  type SeatRequest,
  type ServerState,
  type Situation,
} from "@usher/engine";
import { TIME_ZONE } from "../workloads.ts";

export interface Case {
  request: SeatRequest;
  situation: Situation;
  now: number;
}

/** What a peer reads of a case. */
type PeerCase = Omit<Case, "situation"> & { situation: Pick<Situation, "servers"> };

/** The ids of the rules that matched, in running order. */
export type Matcher = (asked: PeerCase) => string[];

export type PeerFacts = Record<string, unknown>;

const clock = localClock(TIME_ZONE);

/** A number that peers can compare: the workloads hold IPv4 alone. */
export function addressNumber(address: Address | undefined): number {
  return typeof address === "number" ? address : -1;
}

/** Peers get the workloads' facts as a careful programmer would give them: one flat literal, and costly ones only if used. */
export function requestFactsFor(rules: readonly Rule[]): (asked: PeerCase) => PeerFacts {
  const compares = rules.flatMap((rule) => [...comparesOf(rule.when)].map(({ compare }) => compare));
  const uses = (...names: FactName[]): boolean => compares.some(({ fact }) => names.includes(fact));
  const needsAddress = compares.some(({ op }) => op === "inNetwork");
  const [needsTime, needsSaturation] = [uses("timeOfDay", "dayOfWeek"), uses("poolSaturationPct")];
  return ({ request, situation, now }) => {
    const time = needsTime ? clock(now) : undefined;
    let used = 0;
    let total = 0;
    for (const server of needsSaturation ? situation.servers : []) {
      if (!server.healthy) continue;
      used += server.consumed + server.reserved;
      total += server.total;
    }
    return {
      vendor: request.vendor,
      feature: request.feature,
      user: request.user,
      queue: request.queue,
      project: request.project,
      clientHost: request.clientHost,
      address: needsAddress ? addressNumber(parseAddress(request.clientAddress ?? request.clientHost)) : -1,
      userGroups: request.groups,
      seatsRequested: request.seats,
      timeOfDay: time?.minuteOfDay ?? 0,
      dayOfWeek: time?.day ?? "",
      poolSaturationPct: total === 0 ? 100 : (used * 100) / total,
      serverKnown: false,
      serverSaturationPct: 0,
      serverFreeSeats: 0,
    };
  };
}

export function setServer(facts: PeerFacts, server: ServerState | undefined): PeerFacts {
  const used = server === undefined ? 0 : server.consumed + server.reserved;
  facts.serverKnown = server?.healthy ?? false;
  facts.serverSaturationPct = server === undefined ? 0 : (used * 100) / server.total;
  facts.serverFreeSeats = server === undefined ? 0 : server.total - used;
  return facts;
}

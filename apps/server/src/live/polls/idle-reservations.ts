import {
  BY_RESERVATION,
  type Compare,
  comparesOf,
  type FactName,
  isListReference,
  matchingRuleIds,
  type Policy,
  type PoolLedger,
  type PoolName,
  type PoolView,
  type Reservation,
  RULE_SET,
  SeatCounts,
  type SeatRequest,
  type Situation,
} from "@usher/engine";
import type { IdleReservation } from "@usher/importers";
import { ANY_POOL, assume, NO_EFFECT, withRules } from "../possible-matches.ts";

type Someone = Partial<Pick<SeatRequest, "user" | "clientHost" | "project">>;

const NOBODY = { user: "", clientHost: "", seats: 1, groups: [], queue: "", project: "" };
const FACTS_BY_FIELD = { user: "user", clientHost: "clientHost", project: "project" } as const;
const FIELDS_BY_KIND: Partial<Record<IdleReservation["kind"], keyof Someone>> = {
  user: "user",
  host: "clientHost",
  project: "project",
};

/** Seats that a licence server keeps idle for some, and counts as in use. */
interface Earmark {
  serverIndex: number;
  seats: number;
  /** Usher's own reservation of the same seats. */
  reservationId: string | undefined;
  /** The same for two whose `isFor` agree. */
  owner: string;
  isFor(request: SeatRequest): boolean;
}

/** The reservations of one pool, as a poll's scant facts can be tested against them. */
class Reservations {
  private readonly policies = new Map<string, Policy>();

  constructor(
    private readonly policy: Policy,
    private readonly pool: PoolName,
    readonly all: readonly Reservation[],
  ) {}

  /** The first, by id, that is sure to match whoever this is, whatever is not known of them. */
  surelyMatching(someone: Someone): Reservation | undefined {
    if (this.all.length === 0) return undefined;
    const fields = Object.keys(someone) as (keyof Someone)[];
    const known: FactName[] = ["vendor", "feature", ...fields.map((field) => FACTS_BY_FIELD[field])];
    const isKnown = ({ fact, op }: Compare): boolean => known.includes(fact) && op !== "inNetwork";
    const ids = this.matching(fields.join(), isKnown, { ...this.pool, ...NOBODY, ...someone });
    return this.all.find((reservation) => ids.includes(reservation.id));
  }

  includes({ id }: Reservation, request: SeatRequest): boolean {
    return this.matching("everything", () => true, request).includes(id);
  }

  /** The one that was written for an options file's group: it names the group, or a list of that name. */
  forGroup(name: string): Reservation | undefined {
    const isGroup = (text: unknown): boolean => String(text).toLowerCase() === name.toLowerCase();
    const namesGroup = ({ fact, value }: Compare): boolean =>
      isListReference(value) ? isGroup(value.list) : fact === "userGroups" && [value].flat().some(isGroup);
    return this.all.find(({ when }) => [...comparesOf(when)].some(({ compare }) => namesGroup(compare)));
  }

  private matching(name: string, isKnown: (compare: Compare) => boolean, request: SeatRequest): readonly string[] {
    const asRule = ({ id, when }: Reservation) =>
      ({
        id,
        ruleSet: RULE_SET,
        priority: 0,
        enabled: true,
        when: assume(when, isKnown, false),
        then: NO_EFFECT,
      }) as const;
    const policy = this.policies.get(name) ?? withRules(this.policy, this.all.map(asRule));
    this.policies.set(name, policy);
    return matchingRuleIds(policy, request, ANY_POOL, 0);
  }
}

const reservationsBySource = new WeakMap<object, Reservations>();

function reservationsIn(policy: Policy, pool: PoolName): Reservations {
  const compiled = policy.reservationsByPool.get(pool);
  if (compiled === undefined) return new Reservations(policy, pool, []);
  const sources = compiled.map(({ source }) => source);
  const reservations = reservationsBySource.get(compiled) ?? new Reservations(policy, pool, sources);
  reservationsBySource.set(compiled, reservations);
  return reservations;
}

/** The licence server's idle reservations, given by server, are free for those they name. Nothing if there are none. */
export function idleReservationsView(
  policy: Policy,
  ledger: PoolLedger,
  idle: readonly (readonly IdleReservation[] | undefined)[],
): PoolView | undefined {
  if (idle.every((onServer) => onServer === undefined)) return undefined;
  ledger.held.countUnder(policy);
  const reservations = reservationsIn(policy, { vendor: ledger.vendor, feature: ledger.feature });
  const taken = new Map<string, number>();
  const room = ({ id, seats }: Reservation): number =>
    seats - ledger.held.outside.count(BY_RESERVATION, id) - (taken.get(id) ?? 0);

  function earmark({ kind, name, seats }: IdleReservation, serverIndex: number): Earmark[] {
    const field = FIELDS_BY_KIND[kind];
    if (field !== undefined) {
      const reservationId = reservations.surelyMatching({ [field]: name })?.id;
      const isFor = (request: SeatRequest): boolean => String(request[field]).toLowerCase() === name.toLowerCase();
      return [{ serverIndex, seats, reservationId, owner: `${kind} ${name}`, isFor }];
    }
    // RLM does not say for whom, so its seats are taken to be those that Usher reserves, as far as those go.
    const own = kind === "unknown" ? reservations.all : [reservations.forGroup(name) ?? []].flat();
    let left = seats;
    return own.flatMap((reservation) => {
      const share = kind === "unknown" ? Math.min(left, room(reservation)) : left;
      if (share <= 0) return [];
      left -= share;
      taken.set(reservation.id, (taken.get(reservation.id) ?? 0) + share);
      const isFor = (request: SeatRequest): boolean => reservations.includes(reservation, request);
      return { serverIndex, seats: share, reservationId: reservation.id, owner: reservation.id, isFor };
    });
  }

  const earmarks = idle.flatMap((onServer, index) => onServer?.flatMap((each) => earmark(each, index)) ?? []);
  if (earmarks.length === 0) return undefined;

  function adjust(request: SeatRequest, situation: Situation): Situation {
    const held = new SeatCounts(situation.held);
    let { servers } = situation;
    for (const { serverIndex, seats, reservationId, isFor } of earmarks) {
      if (isFor(request)) {
        servers = servers.map((server, index) =>
          index === serverIndex ? { ...server, consumed: Math.max(0, server.consumed - seats) } : server,
        );
      } else if (reservationId !== undefined) held.add(BY_RESERVATION, reservationId, seats);
    }
    return { ...situation, servers, held };
  }

  return {
    adjust,
    key: (request) => earmarks.map(({ isFor }) => (isFor(request) ? "+" : "-")).join(""),
    signature: earmarks.map(({ owner }) => owner).join("\n"),
    mostSeatsAdded: earmarks.reduce((sum, { seats }) => sum + seats, 0),
  };
}

import {
  type Action,
  addressOf,
  type Compare,
  capacity,
  LIMITS,
  type Pool,
  type Reservation,
  type Server,
} from "@usher/engine";
import type { Change, Theme } from "./change.ts";

/** What the replay under today's rules showed of a pool. */
export interface PoolSurvey {
  /** Where it draws on others, its servers have no more seats than those leave it, and their price too. */
  pool: Pool;
  /** Whether it has a count to share out. */
  hasOwnSeats: boolean;
  paysMetered: boolean;
  /** Whether any request waited or went unserved. */
  isContended: boolean;
  /** Whether any desktop found no seat. */
  turnsDesktopsAway: boolean;
  hasSeveralUsers: boolean;
  /** Of its own requests. Those of its products are placed by their own rules. */
  largestRequest: number;
  /** Where it is contended: for each reservation, the seats that its owners held as each of their jobs started, in ascending order. */
  reservations: { reservation: Reservation; levels: Float64Array }[];
}

export type Aim = "cost" | "waiting";

export interface Idea {
  aim: Aim;
  /** Ways to carry it out. Each gives no change for a pool that it does not suit. */
  variants: ((survey: PoolSurvey) => Change[])[];
}

const isMetered = (server: Server): boolean => server.costPerSeatHour > 0;

function newRule(pool: Pool, theme: Theme, id: string, then: Action[], conditions: Compare[] = []): Change[] {
  return then.length > 0 && then.length <= LIMITS.actions ? [{ pool, theme, rule: { id, conditions, then } }] : [];
}

function cheapestFirst({ servers }: Pool): Action {
  const byPrice = servers.toSorted((a, b) => a.costPerSeatHour - b.costPerSeatHour);
  return { kind: "Cascade", params: { servers: byPrice.map(addressOf) } };
}

function hasCheaperServer({ pool: { servers }, paysMetered }: PoolSurvey): boolean {
  return paysMetered && servers.some(({ costPerSeatHour }) => costPerSeatHour !== servers[0]?.costPerSeatHour);
}

function cascadeByPrice(survey: PoolSurvey): Change[] {
  if (!hasCheaperServer(survey)) return [];
  return newRule(survey.pool, { name: "prepaidFirst" }, "prepaid-first", [cheapestFirst(survey.pool)]);
}

/** Unlike a second cascade, this holds beside a distribution that the site already has. */
function preferPrepaid(survey: PoolSurvey): Change[] {
  if (!hasCheaperServer(survey)) return [];
  const prepaid = survey.pool.servers.filter((server) => !isMetered(server));
  const then = prepaid.map((server): Action => ({ kind: "Prefer", params: { target: addressOf(server) } }));
  return newRule(survey.pool, { name: "prepaidFirst" }, "prepaid-first", then);
}

/** A request must fit on one server, so spreading small jobs evenly leaves no room for a large one. */
function packServers({ pool, isContended, largestRequest, paysMetered }: PoolSurvey): Change[] {
  if (!isContended || paysMetered || largestRequest <= 1 || pool.servers.length === 1) return [];
  return newRule(pool, { name: "packServers" }, "fill-in-order", [cheapestFirst(pool)]);
}

/** To the level that its owners kept within at this share of their starts. One that nobody used is switched off. */
function shrinkReservations(share: number): Idea["variants"][number] {
  return ({ pool, reservations }) =>
    reservations.flatMap(({ reservation, levels }): Change[] => {
      const seats = levels[Math.ceil(levels.length * share) - 1] ?? 0;
      if (seats >= reservation.seats) return [];
      const shrunk = seats === 0 ? { ...reservation, enabled: false } : { ...reservation, seats };
      return [{ pool, theme: { name: "shrinkReservation" }, reservation: shrunk }];
    });
}

function sharePool(pct: number): Idea["variants"][number] {
  const limit: Action = { kind: "Limit", params: { pct, per: "user", borrow: true } };
  return ({ pool, hasOwnSeats, isContended, hasSeveralUsers }) =>
    hasOwnSeats && isContended && hasSeveralUsers
      ? newRule(pool, { name: "sharePool", pct }, "fair-share", [limit])
      : [];
}

function meteredLater(minutes: number): Idea["variants"][number] {
  return ({ pool, paysMetered, largestRequest }) => {
    const roomiest = Math.max(0, ...pool.servers.filter((server) => !isMetered(server)).map(capacity));
    if (!paysMetered || roomiest === 0) return [];
    const conditions: Compare[] = [{ type: "compare", fact: "minutesWaited", op: "lt", value: minutes }];
    // A request that fits on no prepaid server would wait for nothing.
    if (largestRequest > roomiest)
      conditions.push({ type: "compare", fact: "seatsRequested", op: "lte", value: roomiest });
    const metered = pool.servers.filter(isMetered);
    const then = metered.map((server): Action => ({ kind: "KeepOff", params: { target: addressOf(server) } }));
    return newRule(pool, { name: "meteredLater", minutes }, `metered-after-${minutes}-min`, then, conditions);
  };
}

/** Each is tried on top of the best form of those before it. The last buys savings with waits. */
export const IDEAS: readonly Idea[] = [
  { aim: "cost", variants: [cascadeByPrice, preferPrepaid] },
  { aim: "waiting", variants: [packServers] },
  { aim: "waiting", variants: [1, 0.9].map(shrinkReservations) },
  { aim: "waiting", variants: [50, 20].map(sharePool) },
  { aim: "cost", variants: [5, 15, 60].map(meteredLater) },
];

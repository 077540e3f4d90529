import { freeSeats, headroom, type PoolSums, type ServerState, saturationPct, usedSeats } from "../model/pool.ts";
import { BY_USER, type SeatRequest, type Situation } from "../model/request.ts";
import type { FactType } from "./operators.ts";

export const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"] as const;
export type Day = (typeof DAYS)[number];

export const FACT_GROUPS = ["request", "pool", "server", "budget"] as const;
export type FactGroup = (typeof FACT_GROUPS)[number];

/** A time of day is a count of minutes from midnight. */
export type FactValue = string | number | boolean | readonly string[];

export interface LocalTime {
  minuteOfDay: number;
  day: Day;
}

export interface FactSource {
  readonly request: SeatRequest;
  readonly situation: Situation;
  readonly now: number;
  localTime(): LocalTime;
  poolSums(): PoolSums;
}

/** The values that a number fact can take. Analysis reasons within them. */
export interface NumberRange {
  min: number;
  whole: boolean;
}

interface FactTraits {
  type: FactType;
  choices?: readonly string[];
  range?: NumberRange;
  /** Shown after its values. */
  unit?: "%";
  /** Read from the clock, not from the request. */
  isTime?: boolean;
  /** Known even of an unhealthy server. */
  knownWhenDown?: boolean;
}

export interface RequestFact extends FactTraits {
  group: "request" | "pool" | "budget";
  read(source: FactSource): FactValue;
}

export interface ServerFact extends FactTraits {
  group: "server";
  read(server: ServerState, source: FactSource): FactValue;
}

export type Fact = RequestFact | ServerFact;

const FROM_ONE = { type: "number", range: { min: 1, whole: true } } as const;
const COUNT = { type: "number", range: { min: 0, whole: true } } as const;
const AMOUNT = { type: "number", range: { min: 0, whole: false } } as const;
const PERCENT = { ...AMOUNT, unit: "%" } as const;

const definitions = {
  vendor: { group: "request", type: "text", read: ({ request }) => request.vendor },
  feature: { group: "request", type: "text", read: ({ request }) => request.feature },
  user: { group: "request", type: "text", read: ({ request }) => request.user },
  queue: { group: "request", type: "text", read: ({ request }) => request.queue },
  project: { group: "request", type: "text", read: ({ request }) => request.project },
  clientHost: { group: "request", type: "host", read: ({ request }) => request.clientHost },
  userGroups: { group: "request", type: "list", read: ({ request }) => request.groups },
  seatsRequested: { group: "request", ...FROM_ONE, read: ({ request }) => request.seats },
  userSeats: {
    group: "request",
    ...FROM_ONE,
    read: ({ request, situation }) => situation.held.count(BY_USER, request.user) + request.seats,
  },
  minutesWaited: { group: "request", ...COUNT, isTime: true, read: ({ situation }) => situation.minutesWaited },
  timeOfDay: { group: "request", type: "time", isTime: true, read: (source) => source.localTime().minuteOfDay },
  dayOfWeek: {
    group: "request",
    type: "choice",
    isTime: true,
    choices: DAYS,
    read: (source) => source.localTime().day,
  },

  poolAdmitsPerSecond: { group: "pool", ...FROM_ONE, read: ({ situation }) => situation.recentRequests + 1 },
  poolTotalSeats: { group: "pool", ...COUNT, read: (source) => source.poolSums().total },
  poolUsedSeats: { group: "pool", ...COUNT, read: (source) => source.poolSums().used },
  poolFreeSeats: { group: "pool", ...COUNT, read: (source) => source.poolSums().free },
  poolFreeSeatsAfter: {
    group: "pool",
    type: "number",
    range: { min: -Infinity, whole: true },
    read: (source) => source.poolSums().free - source.request.seats,
  },
  poolSaturationPct: {
    group: "pool",
    ...PERCENT,
    read: (source) => saturationPct(source.poolSums().used, source.poolSums().total),
  },

  serverId: { group: "server", type: "text", knownWhenDown: true, read: (server) => server.id },
  serverName: { group: "server", type: "text", knownWhenDown: true, read: (server) => server.host },
  serverHealthy: { group: "server", type: "boolean", knownWhenDown: true, read: (server) => server.healthy },
  serverTotalSeats: { group: "server", ...COUNT, read: (server) => server.total },
  serverSeatsConsumed: { group: "server", ...COUNT, read: (server) => server.consumed },
  serverSeatsReserved: { group: "server", ...COUNT, read: (server) => server.reserved },
  serverFreeSeats: { group: "server", ...COUNT, read: freeSeats },
  serverHasCapacity: {
    group: "server",
    type: "boolean",
    read: (server, { request }) => headroom(server) >= request.seats,
  },
  serverConstraintHeadroom: { group: "server", ...COUNT, read: headroom },
  serverSaturationPct: {
    group: "server",
    ...PERCENT,
    read: (server) => saturationPct(usedSeats(server), server.total),
  },
  serverCostPerSeatHour: {
    group: "server",
    ...AMOUNT,
    knownWhenDown: true,
    read: (server) => server.costPerSeatHour ?? 0,
  },
  serverCostThisMonth: {
    group: "server",
    ...AMOUNT,
    knownWhenDown: true,
    read: (server, { situation, now }) => situation.spent.serverCost(server, now),
  },

  userSeatHoursThisMonth: {
    group: "budget",
    ...AMOUNT,
    read: ({ request, situation, now }) => situation.spent.seatHours("user", request, now),
  },
  projectSeatHoursThisMonth: {
    group: "budget",
    ...AMOUNT,
    read: ({ request, situation, now }) => situation.spent.seatHours("project", request, now),
  },
  projectCostThisMonth: {
    group: "budget",
    ...AMOUNT,
    read: ({ request, situation, now }) => situation.spent.projectCost(request.project, now),
  },
} satisfies Record<string, Fact>;

export type FactName = keyof typeof definitions;
export const FACTS: Readonly<Record<FactName, Fact>> = definitions;
export const FACT_NAMES = Object.keys(definitions) as FactName[];

/** The facts that a reservation's `when` may test. */
export const RESERVATION_FACTS = FACT_NAMES.filter((name) => FACTS[name].group === "request" && !FACTS[name].isTime);
/** The facts that a reservation's `during` may test. */
export const TIME_FACTS = FACT_NAMES.filter((name) => FACTS[name].isTime && name !== "minutesWaited");
/** The facts that stay as they are for as long as a request waits or holds its seats. */
export const FIXED_FACTS: readonly FactName[] = RESERVATION_FACTS.filter((name) => name !== "userSeats");
/** The facts that add up over a calendar month. */
export const SPENDING_FACTS: readonly FactName[] = FACT_NAMES.filter(isSpendingFact);
export type SpendingFact = Extract<FactName, `${string}ThisMonth`>;

export function isSpendingFact(name: FactName): name is SpendingFact {
  return name.endsWith("ThisMonth");
}

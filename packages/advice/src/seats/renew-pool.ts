import {
  addressOf,
  type Expiry,
  type Locale,
  ownSeats,
  type Pool,
  type PoolName,
  poolLabel,
  type Server,
} from "@usher/engine";
import type { Totals } from "@usher/simulator";
import { messages } from "../messages.ts";
import { type Observed, perYear } from "../observed-days.ts";
import type { Trust } from "../trust.ts";
import { meetsTarget } from "./fewest-seats.ts";
import type { Harm } from "./harms.ts";
import { describeObstacles } from "./obstacles.ts";
import { type PoolTrials, type SeatTotals, todaysTotals } from "./pool-trials.ts";
import type { PoolUse } from "./pool-use.ts";
import { isPrepaid, ServerSizer } from "./server-sizer.ts";
import { seatsToKeep, type UnseenDemand } from "./unseen-demand.ts";

export interface OwnedPool extends PoolName {
  /** The pool's first prepaid server, or else its first. */
  server: string;
  /** The seats of all its prepaid servers. */
  today: number;
  /** Its prepaid servers. `seats` are those advised. */
  servers: { server: string; today: number; seats?: number; pricePerSeatYear?: number }[];
  /** Of all the pool's servers, the soonest first. */
  expiries: (Expiry & { server: string })[];
}

export type Verdict = keyof typeof messages.en.verdicts;

/** A row of the renewal table. Its use, waits and refusals are those of a replay with today's seats. */
export interface PoolRenewal extends OwnedPool, PoolUse, Pick<Totals, "figures" | "jobs" | "outside"> {
  verdict: Verdict;
  /** Advised, over all its prepaid servers. */
  seats: number | null;
  /** Why `seats` is null, or more than a replay needs. */
  reason?: string;
  /** Today's seats less those advised. Negative for a purchase. */
  surplus: number | null;
  /** The jobs' wait at the target's percentile. Null if that job was never served. */
  waitMs: number | null;
  isUnmetDemandUnknown: boolean;
  /** The outside requests that would have found no seat with `seats`. */
  foundNoSeatIfAdvised: number | null;
  /** Who fares worse with `seats`, here and in the pools tied to this one. */
  harms: Harm[];
  /** The pools that draw on this one. Their requests are in its figures. */
  products: string[];
  /** What metered use would cost a year with `seats`, beyond what it does today. */
  addedMeteredPerYear: number;
  /** A year, after added metered use. Null without advice, or where a server whose seats change has no price. */
  saving: number | null;
  trust: Trust;
}

export interface PoolFacts {
  use: PoolUse;
  unseen: UnseenDemand;
  trust: Trust;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function ownedPool({ vendor, feature, servers }: Pool): OwnedPool {
  const prepaid = servers.filter(isPrepaid);
  const expiries = servers.flatMap((each) =>
    (each.expiries ?? []).map((expiry) => ({ ...expiry, server: addressOf(each) })),
  );
  return {
    vendor,
    feature,
    server: addressOf(prepaid[0] ?? (servers[0] as Server)),
    today: sum(prepaid.map(ownSeats)),
    servers: prepaid.map((each) => ({
      server: addressOf(each),
      today: ownSeats(each),
      pricePerSeatYear: each.pricePerSeatYear,
    })),
    expiries: expiries.sort((a, b) => a.date.localeCompare(b.date)),
  };
}

/** The dearest seats go first. Among equals the small servers do, which leaves room for large requests. */
function cancellingOrder({ servers }: Pool): Server[] {
  const price = ({ pricePerSeatYear = 0 }: Server): number => pricePerSeatYear;
  return servers.filter(isPrepaid).sort((a, b) => price(b) - price(a) || ownSeats(a) - ownSeats(b));
}

function bestTotals(sizer: ServerSizer, observed: Observed): SeatTotals | undefined {
  const fewest = sizer.fewest();
  if (fewest === null) return undefined;
  const price = sizer.server.pricePerSeatYear;
  return sizer.totalsWith(price === undefined ? fewest : sizer.cheapest(fewest, price, observed));
}

/** Totals that meet the target, or the reason why there are none. A shortage is made up on the first server that can. */
function findTotals(trials: PoolTrials, observed: Observed, locale: Locale): SeatTotals | string {
  const { pool } = trials.subject;
  const today = todaysTotals(pool);
  if (meetsTarget(trials.with(today))) {
    const cut = (totals: SeatTotals, server: Server): SeatTotals =>
      bestTotals(new ServerSizer(trials, server, totals), observed) ?? totals;
    return cancellingOrder(pool).reduce(cut, today);
  }
  const sizers = pool.servers.filter(isPrepaid).map((server) => new ServerSizer(trials, server, today));
  for (const sizer of sizers) {
    const totals = bestTotals(sizer, observed);
    if (totals) return totals;
  }
  const [first] = sizers;
  return first ? describeObstacles(trials.subject, first.server, first.atMost(), locale) : messages[locale].noneOwned;
}

/** Gives back the seats that unseen demand calls for, the last to be cancelled first. */
function withKeptSeats(pool: Pool, found: SeatTotals, unseen: UnseenDemand): SeatTotals {
  const totals = [...found];
  let toKeep = seatsToKeep(sum(todaysTotals(pool)) - sum(found), unseen);
  for (const server of cancellingOrder(pool).reverse()) {
    const at = pool.servers.indexOf(server);
    const kept = Math.min(toKeep, Math.max(0, ownSeats(server) - (found[at] as number)));
    (totals[at] as number) += kept;
    toKeep -= kept;
  }
  return totals;
}

function verdictOf(row: Omit<PoolRenewal, "verdict">, isMetToday: boolean): Verdict {
  const { trust, servers, surplus } = row;
  if (trust.level === "tooLittle") return "tooLittle";
  if (servers.length === 0) return "allMetered";
  if (surplus === null) return "seatsWontHelp";
  if (surplus < 0) return isMetToday ? "cheaperOwned" : "short";
  if (surplus === 0) return row.isUnmetDemandUnknown ? "oftenFull" : "enough";
  return row.addedMeteredPerYear >= 1 && row.saving === null ? "replaceable" : "spare";
}

type Advised = Pick<
  PoolRenewal,
  "seats" | "reason" | "surplus" | "foundNoSeatIfAdvised" | "harms" | "addedMeteredPerYear" | "saving" | "servers"
>;

function advise(trials: PoolTrials, owned: OwnedPool, { unseen, trust }: PoolFacts, locale: Locale): Advised {
  const { pool } = trials.subject;
  const today = todaysTotals(pool);
  const found = findTotals(trials, trust, locale);
  if (typeof found === "string") {
    const none = { seats: null, surplus: null, foundNoSeatIfAdvised: null, saving: null };
    return { ...none, reason: found, harms: [], addedMeteredPerYear: 0, servers: owned.servers };
  }
  const kept = withKeptSeats(pool, found, unseen);
  const isKeptWhole = sum(kept) > sum(found) && sum(kept) === sum(today);
  const advised = isKeptWhole ? today : kept;
  // The seats that are kept for missing desktops are of no use to the replayed requests.
  const then = trials.with(isKeptWhole ? today : found);
  const addedMeteredPerYear = perYear(then.cost - trials.with(today).cost, trust);
  const advisedOn = new Map(pool.servers.map((server, at) => [addressOf(server), advised[at] as number]));
  const servers = owned.servers.map((each) => ({ ...each, seats: advisedOn.get(each.server) as number }));
  const changed = servers.filter(({ today, seats }) => seats !== today);
  const isPriced = changed.every(({ pricePerSeatYear }) => pricePerSeatYear !== undefined);
  const unspent = sum(changed.map(({ today, seats, pricePerSeatYear = 0 }) => (today - seats) * pricePerSeatYear));
  const surplus = sum(today) - sum(advised);
  return {
    seats: owned.today - surplus,
    reason: messages[locale].kept(sum(advised) - sum(found), unseen),
    surplus,
    foundNoSeatIfAdvised: then.totals.outside.foundNoSeat,
    harms: then.harms,
    addedMeteredPerYear,
    saving: isPriced && trust.level !== "tooLittle" ? unspent - addedMeteredPerYear : null,
    servers,
  };
}

/** How many prepaid seats to renew in one pool: the fewest that meet the target or, with a price, the cheapest. */
export function renewPool(trials: PoolTrials, facts: PoolFacts, locale: Locale): PoolRenewal {
  const { pool } = trials.subject;
  const owned = ownedPool(pool);
  const now = trials.with(todaysTotals(pool));
  const { figures, jobs, outside } = now.totals;
  const row = {
    ...owned,
    ...facts.use,
    products: Array.from(trials.subject.products.keys(), poolLabel),
    figures,
    jobs,
    outside,
    waitMs: now.waitMs,
    isUnmetDemandUnknown: facts.unseen.isUnmetDemandUnknown,
    ...advise(trials, owned, facts, locale),
    trust: facts.trust,
  };
  return { ...row, verdict: verdictOf(row, meetsTarget(now)) };
}

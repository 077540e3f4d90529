import { type Calendar, calendarOf } from "../calendar.ts";
import { type FactName, SPENDING_FACTS, type SpendingFact } from "../catalog/facts.ts";
import { addressOf, type PoolName, type ServerState } from "../model/pool.ts";
import { PoolMap } from "../model/pool-map.ts";
import type { SeatRequest, Spent } from "../model/request.ts";
import type { SpentAmount } from "../schema/spent.ts";
import { HOUR_MS } from "../time.ts";

/** A sum that grows evenly: `base` + `rate` × the milliseconds since the month began. */
interface Meter {
  base: number;
  rate: number;
}

type Meters = Map<string, Meter>;
type PoolHours = PoolName & Record<"user" | "project", Meters>;
type User = Pick<SeatRequest, "vendor" | "feature" | "user" | "project" | "seats">;

/** Prices are not exact in binary, so sums are rounded to this many places. */
const PLACES = 1e6;

function serverKey(address: string): string {
  return address.toLowerCase();
}

/** This calendar month's seat-hours and cost, for the budget facts. Times are epoch milliseconds. */
export class Spending implements Spent {
  private readonly calendar: Calendar;
  private monthStart = 0;
  private monthEnd = -Infinity;
  private readonly hours = new PoolMap<PoolHours>();
  private readonly projectCosts: Meters = new Map();
  private readonly serverCosts: Meters = new Map();
  private readonly serverKeys = new WeakMap<ServerState, string>();
  private readonly keeps: Record<"userHours" | "projectHours" | "projectCosts" | "serverCosts", boolean>;

  /** Use counts only towards `facts`, so a replay pays for no sum that its rules do not read. */
  constructor(
    readonly timeZone: string,
    private readonly facts: ReadonlySet<FactName> = new Set(SPENDING_FACTS),
  ) {
    this.calendar = calendarOf(timeZone);
    this.keeps = {
      userHours: facts.has("userSeatHoursThisMonth"),
      projectHours: facts.has("projectSeatHoursThisMonth"),
      projectCosts: facts.has("projectCostThisMonth"),
      serverCosts: facts.has("serverCostThisMonth"),
    };
  }

  /** `server` is a `host:port`. `at` may lie in the past, as the start of a polled checkout does. */
  begin(request: User, server: string, costPerSeatHour: number, at: number): void {
    this.changeRate(request, server, costPerSeatHour, at, request.seats);
  }

  /** With the server and the price that it began with. */
  end(request: User, server: string, costPerSeatHour: number, at: number): void {
    this.changeRate(request, server, costPerSeatHour, at, -request.seats);
  }

  seatHours(per: "user" | "project", request: SeatRequest, now: number): number {
    return this.read(this.hours.get(request)?.[per], request[per], now);
  }

  projectCost(project: string, now: number): number {
    return this.read(this.projectCosts, project, now);
  }

  serverCost(server: ServerState, now: number): number {
    let key = this.serverKeys.get(server);
    if (key === undefined) {
      key = serverKey(addressOf(server));
      this.serverKeys.set(server, key);
    }
    return this.read(this.serverCosts, key, now);
  }

  /** Every sum that is above zero. */
  amounts(now: number): SpentAmount[] {
    const listed = <Of>(of: Of, meters: Meters): (Of & { name: string; amount: number })[] =>
      Array.from(meters.keys(), (name) => ({ ...of, name, amount: this.read(meters, name, now) }));
    return [
      ...listed({ fact: "serverCostThisMonth" } as const, this.serverCosts),
      ...listed({ fact: "projectCostThisMonth" } as const, this.projectCosts),
      ...[...this.hours.values()].flatMap(({ vendor, feature, user, project }) => [
        ...listed({ fact: "projectSeatHoursThisMonth", vendor, feature } as const, project),
        ...listed({ fact: "userSeatHoursThisMonth", vendor, feature } as const, user),
      ]),
    ].filter(({ amount }) => amount > 0);
  }

  /** One fact's sums that are above zero, by server, project or user. Seat-hours are those of `pool`. */
  amountsOf(fact: SpendingFact, now: number, pool?: PoolName): Map<string, number> {
    const meters = this.metersOf(fact, pool);
    const sums = Array.from(meters?.keys() ?? [], (name) => [name, this.read(meters, name, now)] as const);
    return new Map(sums.filter(([, amount]) => amount > 0));
  }

  /** What the seats in use add to one of those sums in an hour. */
  perHour(fact: SpendingFact, name: string, pool?: PoolName): number {
    const meter = this.metersOf(fact, pool)?.get(fact === "serverCostThisMonth" ? serverKey(name) : name);
    return Math.max(0, Math.round((meter?.rate ?? 0) * PLACES) / PLACES);
  }

  /** Counts these as spent already in the month of `at`. */
  add(amounts: readonly SpentAmount[], at: number): void {
    this.intoMonth(at);
    for (const spent of amounts) {
      const [meters, name] = this.placeOf(spent);
      turn(meters, name, 0, 0);
      (meters.get(name) as Meter).base += spent.amount * HOUR_MS;
    }
  }

  /** One that can run on by itself, for a forecast. */
  copy(): Spending {
    const copy = new Spending(this.timeZone, this.facts);
    const copyMeters = (from: Meters, to: Meters): void => {
      for (const [name, meter] of from) to.set(name, { ...meter });
    };
    copy.monthStart = this.monthStart;
    copy.monthEnd = this.monthEnd;
    copyMeters(this.projectCosts, copy.projectCosts);
    copyMeters(this.serverCosts, copy.serverCosts);
    for (const hours of this.hours.values())
      for (const per of ["user", "project"] as const) copyMeters(hours[per], copy.hoursIn(hours)[per]);
    return copy;
  }

  private metersOf(fact: SpendingFact, pool: PoolName | undefined): Meters | undefined {
    const hours = pool && this.hours.get(pool);
    return {
      serverCostThisMonth: this.serverCosts,
      projectCostThisMonth: this.projectCosts,
      projectSeatHoursThisMonth: hours?.project,
      userSeatHoursThisMonth: hours?.user,
    }[fact];
  }

  private placeOf(spent: SpentAmount): [Meters, string] {
    switch (spent.fact) {
      case "serverCostThisMonth":
        return [this.serverCosts, serverKey(spent.name)];
      case "projectCostThisMonth":
        return [this.projectCosts, spent.name];
      default:
        return [this.hoursIn(spent)[spent.fact === "userSeatHoursThisMonth" ? "user" : "project"], spent.name];
    }
  }

  private read(meters: Meters | undefined, name: string, now: number): number {
    const elapsed = this.intoMonth(now);
    const meter = meters?.get(name);
    return meter ? Math.max(0, Math.round(((meter.base + meter.rate * elapsed) / HOUR_MS) * PLACES) / PLACES) : 0;
  }

  private changeRate(request: User, server: string, costPerSeatHour: number, at: number, seats: number): void {
    const elapsed = this.intoMonth(at);
    const { keeps } = this;
    if (keeps.userHours) turn(this.hoursIn(request).user, request.user, seats, elapsed);
    if (keeps.projectHours) turn(this.hoursIn(request).project, request.project, seats, elapsed);
    if (costPerSeatHour === 0) return;
    if (keeps.projectCosts) turn(this.projectCosts, request.project, seats * costPerSeatHour, elapsed);
    if (keeps.serverCosts) turn(this.serverCosts, serverKey(server), seats * costPerSeatHour, elapsed);
  }

  private hoursIn(pool: PoolName): PoolHours {
    let hours = this.hours.get(pool);
    if (hours === undefined) {
      hours = { vendor: pool.vendor, feature: pool.feature, user: new Map(), project: new Map() };
      this.hours.set(pool, hours);
    }
    return hours;
  }

  /** A new month starts every sum from zero. An instant of an earlier month counts as this one's first. */
  private intoMonth(instant: number): number {
    if (instant >= this.monthEnd) {
      this.monthStart = this.calendar.monthStart(instant);
      this.monthEnd = this.calendar.monthStart(instant, 1);
      const hours = [...this.hours.values()].flatMap(({ user, project }) => [user, project]);
      for (const meters of [this.projectCosts, this.serverCosts, ...hours]) {
        for (const [name, meter] of meters) {
          meter.base = 0;
          if (Math.abs(meter.rate) * PLACES < 1) meters.delete(name);
        }
      }
    }
    return Math.max(0, instant - this.monthStart);
  }
}

function turn(meters: Meters, name: string, rate: number, elapsed: number): void {
  const meter = meters.get(name);
  if (meter === undefined) meters.set(name, { base: -rate * elapsed, rate });
  else {
    meter.base -= rate * elapsed;
    meter.rate += rate;
  }
}

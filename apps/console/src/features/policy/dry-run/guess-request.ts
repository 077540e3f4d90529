import { fromAbsolute } from "@internationalized/date";
import {
  Comparison,
  type Condition,
  comparesOf,
  conjunctsOf,
  effectiveWindow,
  type FactName,
  foldCase,
  formatAddress,
  listValues,
  localClock,
  MINUTE_MS,
  type NormalForm,
  type NormalLeaf,
  normalForm,
  type Pool,
  type PoolName,
  parseAddress,
  parseNetwork,
  parseTimeOfDay,
  type Reservation,
  type Rule,
  type SeatRequest,
  THROTTLE_DEFAULTS,
  targetKeysOf,
  targetsOf,
} from "@usher/engine";
import { type TriedDraft, triedActions } from "./tried-draft.ts";

export interface Guess {
  request: SeatRequest;
  /** ISO 8601; left out where now will do. */
  at?: string;
  /** How many of the user's seats it takes to reach what the draft counts, given the pool's size. */
  leastSeats: (poolSeats: number) => number;
  /** How many requests it takes to reach what the draft counts or paces. */
  leastBurst: number;
  /** A reservation, or a rule about free seats, shows only once the pool is nearly full. */
  fillsPool: boolean;
  /** What the draft does shows only as time passes. */
  makesJobsWait: boolean;
  /** A share shows only when someone else asks while a borrower has more jobs waiting than will fit. */
  lendsSeats: boolean;
}

const FILLING_FACTS: readonly FactName[] = [
  "poolUsedSeats",
  "poolFreeSeats",
  "poolFreeSeatsAfter",
  "poolSaturationPct",
  "minutesWaited",
];

/** Comparisons that make the condition true if all of them hold. Of alternatives, the first is taken. */
function requirementsIn(form: NormalForm): NormalLeaf[] {
  if (form.kind === "leaf") return [form];
  return (form.kind === "all" ? conjunctsOf(form) : form.items.slice(0, 1)).flatMap(requirementsIn);
}

type Value = string | number | readonly string[];

/** What the draft asks of one fact. */
class Wish {
  readonly #leaves: { leaf: NormalLeaf; comparison: Comparison }[];

  constructor(requirements: NormalLeaf[], wanted: (leaf: NormalLeaf["compare"]) => boolean) {
    this.#leaves = requirements
      .filter(({ compare }) => wanted(compare))
      .map((leaf) => ({ leaf, comparison: new Comparison(leaf.compare, leaf.members) }));
  }

  accepts(value: Value): boolean {
    return this.#leaves.every(({ leaf: { compare, negated }, comparison }) => {
      if (compare.op === "inNetwork") return comparison.accepts(parseAddress(String(value)) ?? null) !== negated;
      return comparison.accepts(compare.op === "matches" ? foldCase(String(value)) : value) !== negated;
    });
  }

  /** Values at and beside those that the comparisons name. */
  candidates(): Value[] {
    return this.#leaves.flatMap(({ leaf: { compare, members } }): Value[] => {
      const values = (members ?? [compare.value].flat()).slice(0, 3) as (string | number)[];
      if (compare.op === "matches") return values.map((pattern) => String(pattern).replace(/[*?]/g, "1"));
      if (compare.op === "containsAny") return values.map((name) => [String(name)]);
      if (compare.op === "between") return values.map((time) => parseTimeOfDay(String(time)));
      if (compare.op !== "inNetwork")
        return values.flatMap((value): Value[] =>
          typeof value === "number" ? [Math.floor(value), Math.floor(value) + 1] : [value],
        );
      const { first, last } = parseNetwork(String(values[0])) ?? { first: 0n, last: 0n };
      return [formatAddress(first < last ? BigInt(first) + 1n : first)];
    });
  }

  /** The usual value if it will do, else the first candidate that does. */
  pick<Picked extends Value>(usual: Picked, ...others: Picked[]): Picked {
    return (
      ([usual, ...this.candidates(), ...others].find((value) => this.accepts(value)) as Picked | undefined) ?? usual
    );
  }
}

function guessPool(draft: TriedDraft | undefined, pools: readonly Pool[], vendor: Wish, feature: Wish): PoolName {
  if (draft && "vendor" in draft.document) return draft.document;
  const targets = new Set(
    triedActions(draft)
      .flatMap(targetsOf)
      .map(({ target }) => target.toLowerCase()),
  );
  const fitting = pools.filter((pool) => vendor.accepts(pool.vendor) && feature.accepts(pool.feature));
  const targeted = fitting.find(({ servers }) => servers.flatMap(targetKeysOf).some((key) => targets.has(key)));
  const readsCost = [...comparesOf(draft?.document.when ?? { type: "allOf", items: [] })].some(({ compare }) =>
    compare.fact.includes("Cost"),
  );
  const metered = readsCost
    ? fitting.find(({ servers }) => servers.some((each) => each.costPerSeatHour > 0))
    : undefined;
  return targeted ?? metered ?? fitting[0] ?? { vendor: vendor.pick("vendor"), feature: feature.pick("feature") };
}

/** The earliest time in the draft's effective window, within a week, that has the day and hour it asks for. */
function guessTime(
  draft: Rule | Reservation | undefined,
  day: Wish,
  time: Wish,
  now: number,
  timeZone: string,
): number {
  const { from, to } = effectiveWindow(draft ?? {});
  const earliest = Math.max(from, now < to ? now : to - MINUTE_MS);
  const clock = localClock(timeZone);
  const minute = time.pick(clock(earliest).minuteOfDay);
  const first = fromAbsolute(earliest, timeZone).set({ hour: Math.floor(minute / 60), minute: minute % 60 });
  const week = Array.from({ length: 8 }, (_, days) => first.add({ days }).toDate().getTime());
  return week.find((at) => at >= earliest && at < to && day.accepts(clock(at).day)) ?? earliest;
}

/** A request that the draft affects, where that is plain: one that a rule matches, or that a reservation is not for. */
export function guessRequest(
  draft: TriedDraft | undefined,
  pools: readonly Pool[],
  now: number,
  timeZone: string,
): Guess {
  const document = draft?.document;
  const isReservation = document !== undefined && "vendor" in document;
  const conditions: (Condition | undefined)[] = isReservation
    ? [{ type: "not", items: [document.when] }, document.during]
    : [document?.when];
  const lists = listValues(draft?.lists ?? []);
  const requirements = conditions.flatMap((condition) =>
    condition ? requirementsIn(normalForm(condition, lists)) : [],
  );
  const facts = new Set(document && Array.from(comparesOf(document.when), ({ compare }) => compare.fact));
  const actions = triedActions(draft);
  const limits = actions.flatMap(({ kind, params }) => (kind === "Limit" ? params : []));
  const lendsSeats = limits.some(({ borrow }) => borrow);
  const paces = actions.flatMap(({ kind, params }) => (kind === "Throttle" ? { ...THROTTLE_DEFAULTS, ...params } : []));
  const wish = (name: FactName): Wish => new Wish(requirements, ({ fact, op }) => fact === name && op !== "inNetwork");

  const { vendor, feature } = guessPool(draft, pools, wish("vendor"), wish("feature"));
  const seats = Math.max(1, wish("seatsRequested").pick(1));
  const at = guessTime(document, wish("dayOfWeek"), wish("timeOfDay"), now, timeZone);
  return {
    request: {
      vendor,
      feature,
      user: wish("user").pick("ana", "other") || "ana",
      clientHost: wish("clientHost").pick("node001", "other") || "node001",
      clientAddress: new Wish(requirements, ({ op }) => op === "inNetwork").pick<string>("") || undefined,
      seats,
      groups: wish("userGroups").pick<string[]>([]),
      queue: wish("queue").pick("", "other"),
      project: wish("project").pick("", "other"),
    },
    at: at === now ? undefined : new Date(at).toISOString(),
    leastSeats: (poolSeats) =>
      Math.max(wish("userSeats").pick(seats), ...limits.map(({ seats, pct = 0 }) => seats ?? (poolSeats * pct) / 100)),
    leastBurst: Math.max(wish("poolAdmitsPerSecond").pick(1), ...paces.map(({ maxPerSecond }) => maxPerSecond)),
    fillsPool: isReservation || lendsSeats || FILLING_FACTS.some((fact) => facts.has(fact)),
    lendsSeats,
    makesJobsWait: facts.has("minutesWaited") || actions.some(({ kind }) => kind === "Wait" || kind === "Limit"),
  };
}

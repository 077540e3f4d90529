import { fromAbsolute } from "@internationalized/date";
import {
  Comparison,
  type Condition,
  conjunctsOf,
  effectiveWindow,
  type FactName,
  foldCase,
  formatAddress,
  localClock,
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
  targetKeysOf,
  targetsOf,
} from "@usher/engine";

export type Draft = { rule: Rule; reservation?: undefined } | { reservation: Reservation; rule?: undefined };

export interface Guess {
  request: SeatRequest;
  /** ISO 8601; left out where now will do. */
  at?: string;
  /** How many requests it takes to reach what the draft counts. */
  leastBurst: number;
  /** A reservation shows only once the unreserved seats have gone. */
  fillsPool: boolean;
}

/** Comparisons that make the condition true if all of them hold. Of alternatives, the first is taken. */
function requirementsOf(form: NormalForm): NormalLeaf[] {
  if (form.kind === "leaf") return [form];
  return (form.kind === "all" ? conjunctsOf(form) : form.items.slice(0, 1)).flatMap(requirementsOf);
}

type Value = string | number | readonly string[];

/** What the draft asks of one fact. */
class Wish {
  readonly #leaves: { leaf: NormalLeaf; comparison: Comparison }[];

  constructor(requirements: NormalLeaf[], wanted: (leaf: NormalLeaf["compare"]) => boolean) {
    this.#leaves = requirements
      .filter(({ compare }) => wanted(compare))
      .map((leaf) => ({ leaf, comparison: new Comparison(leaf.compare) }));
  }

  accepts(value: Value): boolean {
    return this.#leaves.every(({ leaf: { compare, negated }, comparison }) => {
      if (compare.op === "inNetwork") return comparison.accepts(parseAddress(String(value)) ?? null) !== negated;
      return comparison.accepts(compare.op === "matches" ? foldCase(String(value)) : value) !== negated;
    });
  }

  /** Values at and beside those that the comparisons name. */
  candidates(): Value[] {
    return this.#leaves.flatMap(({ leaf: { compare } }): Value[] => {
      const values = [compare.value].flat().slice(0, 3) as (string | number)[];
      if (compare.op === "matches") return [String(compare.value).replace(/[*?]/g, "1")];
      if (compare.op === "containsAny") return values.map((name) => [String(name)]);
      if (compare.op === "between") return values.map((time) => parseTimeOfDay(String(time)));
      if (compare.op !== "inNetwork")
        return values.flatMap((value): Value[] =>
          typeof value === "number" ? [Math.floor(value), Math.floor(value) + 1] : [value],
        );
      const { first, last } = parseNetwork(String(compare.value)) ?? { first: 0n, last: 0n };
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

function guessPool(draft: Draft | undefined, pools: readonly Pool[], vendor: Wish, feature: Wish): PoolName {
  if (draft?.reservation) return draft.reservation;
  const targets = new Set(draft?.rule.then.flatMap(targetsOf).map(({ target }) => target.toLowerCase()));
  const fitting = pools.filter((pool) => vendor.accepts(pool.vendor) && feature.accepts(pool.feature));
  const targeted = fitting.find(({ servers }) => servers.flatMap(targetKeysOf).some((key) => targets.has(key)));
  return targeted ?? fitting[0] ?? { vendor: vendor.pick("vendor"), feature: feature.pick("feature") };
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
  const earliest = Math.max(from, now < to ? now : to - 60_000);
  const clock = localClock(timeZone);
  const minute = time.pick(clock(earliest).minuteOfDay);
  const first = fromAbsolute(earliest, timeZone).set({ hour: Math.floor(minute / 60), minute: minute % 60 });
  const week = Array.from({ length: 8 }, (_, days) => first.add({ days }).toDate().getTime());
  return week.find((at) => at >= earliest && at < to && day.accepts(clock(at).day)) ?? earliest;
}

/** A request that the draft affects, where that is plain: one that a rule matches, or that a reservation is not for. */
export function guessRequest(draft: Draft | undefined, pools: readonly Pool[], now: number, timeZone: string): Guess {
  const document = draft?.rule ?? draft?.reservation;
  const conditions: (Condition | undefined)[] = draft?.reservation
    ? [{ type: "not", items: [draft.reservation.when] }, draft.reservation.during]
    : [draft?.rule.when];
  const requirements = conditions.flatMap((condition) => (condition ? requirementsOf(normalForm(condition)) : []));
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
    leastBurst: Math.max(Math.ceil(wish("userSeats").pick(seats) / seats), wish("poolAdmitsPerSecond").pick(1)),
    fillsPool: draft?.reservation !== undefined,
  };
}

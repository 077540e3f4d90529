import {
  type CountedServer,
  FACT_NAMES,
  FACTS,
  type FactName,
  type FactSource,
  ownSeats,
  type Server,
  saturationPct,
} from "@usher/engine";
import type { Ranges } from "../logic/ranges.ts";
import { domainIn, type Model } from "../logic/solver.ts";
import { factVariable, type Pass } from "../variables.ts";

const ROUND_TOTALS = [10, 100, 1_000, 10_000];
const SERVER_COUNTS = FACT_NAMES.filter((name) => FACTS[name].group === "server" && !FACTS[name].knownWhenDown);

/** The ends of a fact's first few ranges: if any value fits, one of these usually does. */
function edgeValues(model: Model, name: FactName, pass: Pass = 0): number[] {
  const spans = domainIn<Ranges>(model, factVariable(name, pass)).spans().slice(0, 3);
  return [
    ...new Set(spans.flatMap(([from, until]) => [from, Math.max(from, Math.ceil(until) - 1)].filter(Number.isFinite))),
  ];
}

function sums(a: number[], b: number[]): number[] {
  return a.flatMap((first) => b.map((second) => first + second));
}

/** Likely pairs of seats issued and seats used, the plainest first. */
function* loads(wanted: {
  totals: number[];
  used: number[];
  free: number[];
  percents: number[];
}): Generator<[total: number, used: number]> {
  for (const total of new Set([...wanted.totals, ...sums(wanted.used, wanted.free), ...ROUND_TOTALS])) {
    const byPercent = wanted.percents.map((percent) => Math.ceil((percent * total) / 100));
    const byFree = wanted.free.map((free) => total - free);
    for (const used of new Set([
      ...wanted.used,
      ...byPercent,
      ...byPercent.map((count) => count + 1),
      ...byFree,
      total,
    ])) {
      if (used >= 0) yield [total, used];
    }
  }
}

/** The server with counts that give the model's server facts. */
export function withCounts(server: Server, model: Model, pass: Pass, seats: number): Server | undefined {
  const samples = (name: FactName): number[] => edgeValues(model, name, pass);
  const tests = SERVER_COUNTS.flatMap((name) => {
    const [fact, domain] = [FACTS[name], model.get(factVariable(name, pass))];
    return fact.group === "server" && domain ? [{ fact, domain }] : [];
  });
  const fits = (candidate: CountedServer): boolean =>
    tests.every(({ fact, domain }) => domain.has(Number(fact.read(candidate, { request: { seats } } as FactSource))));
  const [consumedCounts, reservedCounts] = [samples("serverSeatsConsumed"), samples("serverSeatsReserved")];
  const headrooms = samples("serverConstraintHeadroom");
  const wanted = {
    totals: [ownSeats(server), ...ROUND_TOTALS, ...samples("serverTotalSeats")],
    used: sums(consumedCounts, reservedCounts),
    free: [...samples("serverFreeSeats"), ...headrooms, seats],
    percents: samples("serverSaturationPct"),
  };
  for (const [total, used] of loads(wanted)) {
    for (const reserved of [...reservedCounts, ...consumedCounts.map((consumed) => used - consumed)]) {
      if (reserved < 0 || reserved > used) continue;
      for (const limit of [undefined, ...headrooms.map((headroom) => used + headroom)]) {
        const candidate = { ...server, total, consumed: used - reserved, reserved, limit };
        if (fits(candidate)) return candidate;
      }
    }
  }
  return undefined;
}

/** Seats issued and used over the healthy servers that give the model's pool facts, no fewer than `least`. */
export function poolCounts(
  model: Model,
  usualTotal: number,
  least: { total: number; used: number },
  seats: number,
): [total: number, used: number] | undefined {
  const has = (name: FactName, value: number): boolean => domainIn(model, factVariable(name)).has(value);
  const wanted = {
    totals: [usualTotal, ...sums([least.total], ROUND_TOTALS), least.total, ...edgeValues(model, "poolTotalSeats")],
    used: [least.used, ...edgeValues(model, "poolUsedSeats")],
    free: [...edgeValues(model, "poolFreeSeats"), ...sums(edgeValues(model, "poolFreeSeatsAfter"), [seats])],
    percents: edgeValues(model, "poolSaturationPct"),
  };
  for (const [total, used] of loads(wanted)) {
    const free = Math.max(0, total - used);
    const fits =
      has("poolTotalSeats", total) &&
      has("poolUsedSeats", used) &&
      has("poolFreeSeats", free) &&
      has("poolFreeSeatsAfter", free - seats);
    if (fits && has("poolSaturationPct", saturationPct(used, total)) && total >= least.total && used >= least.used)
      return [total, used];
  }
  return undefined;
}

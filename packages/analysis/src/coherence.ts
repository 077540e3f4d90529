import { type FactName, type LocalClock, TIME_FACTS } from "@usher/engine";
import { firstInstant } from "./instants.ts";
import { Ranges } from "./logic/ranges.ts";
import { domainIn, type Model } from "./logic/solver.ts";
import { factVariable, INSTANT, PASSES, type Pass } from "./variables.ts";

/** Pairs of whole-number facts of which the first never exceeds the second. */
const AT_MOST: [FactName, FactName][] = [
  ["seatsRequested", "userSeats"],
  ["poolFreeSeats", "poolTotalSeats"],
  ["serverFreeSeats", "serverTotalSeats"],
  ["serverConstraintHeadroom", "serverFreeSeats"],
  ["serverConstraintHeadroom", "serverTotalSeats"],
];

/** What follows from `serverHasCapacity`. */
const AT_MOST_WITH_CAPACITY: [FactName, FactName][] = [
  ["seatsRequested", "serverConstraintHeadroom"],
  ["seatsRequested", "serverFreeSeats"],
  ["seatsRequested", "serverTotalSeats"],
];

function upperEdge(ranges: Ranges): number {
  return ranges.edges.length % 2 === 0 ? (ranges.edges.at(-1) as number) : Infinity;
}

function countsAgree(model: Model, pass: Pass): boolean {
  const rangesOf = (name: FactName): Ranges => domainIn(model, factVariable(name, pass));
  const mayBeInOrder = ([smaller, larger]: [FactName, FactName]): boolean =>
    (rangesOf(smaller).example() as number) < upperEdge(rangesOf(larger));
  return (
    AT_MOST.every(mayBeInOrder) && (rangesOf("serverHasCapacity").has(0) || AT_MOST_WITH_CAPACITY.every(mayBeInOrder))
  );
}

/** The seats left free after a request are those free, which are no more than all, less those asked for. */
function freeAfterAgrees(model: Model): boolean {
  const after = model.get(factVariable("poolFreeSeatsAfter")) as Ranges | undefined;
  if (after === undefined) return true;
  const [free, total, seats] = (["poolFreeSeats", "poolTotalSeats", "seatsRequested"] as const).map((name) =>
    domainIn<Ranges>(model, factVariable(name)),
  ) as [Ranges, Ranges, Ranges];
  const least = (free.example() as number) - (upperEdge(seats) - 1);
  return after.meets(Ranges.of([least, Math.min(upperEdge(free), upperEdge(total)) - (seats.example() as number)]));
}

/** False only where facts that depend on one another cannot have the model's values together. */
export function isCoherent(model: Model, clock: LocalClock | undefined): boolean {
  if (!PASSES.every((pass) => countsAgree(model, pass)) || !freeAfterAgrees(model)) return false;
  const mayMissTheTime =
    upperEdge(domainIn(model, INSTANT)) !== Infinity && TIME_FACTS.some((name) => model.has(factVariable(name)));
  return clock === undefined || !mayMissTheTime || firstInstant(model, clock) !== "none";
}

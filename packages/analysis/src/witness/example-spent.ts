import { addressOf, type Pool, type SeatRequest, type SpendingFact, type SpentAmount } from "@usher/engine";
import type { Ranges } from "../logic/ranges.ts";
import { domainIn, type Model } from "../logic/solver.ts";
import { factVariable, type Pass } from "../variables.ts";

/** The least amount that fits, and a whole one where there is one. */
export function exampleAmount(model: Model, fact: SpendingFact | "serverCostPerSeatHour", pass: Pass = 0): number {
  const ranges = domainIn<Ranges>(model, factVariable(fact, pass));
  const least = ranges.example() as number;
  return ranges.has(Math.ceil(least)) ? Math.ceil(least) : least;
}

/** What must have been spent for the model's budget facts. `passOf` gives the pass that a server stands for. */
export function exampleSpent(
  model: Model,
  { vendor, feature, user, project }: SeatRequest,
  { servers }: Pool,
  passOf: (index: number) => Pass | undefined,
): SpentAmount[] {
  const spent = <Fact extends SpendingFact>(fact: Fact, name: string, pass?: Pass) => ({
    fact,
    name,
    amount: exampleAmount(model, fact, pass),
  });
  return [
    { ...spent("userSeatHoursThisMonth", user), vendor, feature },
    { ...spent("projectSeatHoursThisMonth", project), vendor, feature },
    spent("projectCostThisMonth", project),
    ...servers.flatMap((server, index) =>
      passOf(index) === undefined ? [] : spent("serverCostThisMonth", addressOf(server), passOf(index)),
    ),
  ].filter(({ amount }) => amount > 0);
}

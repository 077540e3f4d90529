import {
  allowedSeats,
  comparesOf,
  FIXED_FACTS,
  type LimitParams,
  normalForm,
  ownSeats,
  type Pool,
  poolLabel,
  relaxed,
} from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { isForOneOf, type PoolSize } from "../known-pools.ts";
import { all, atom, type Formula, not } from "../logic/formula.ts";
import { Memberships } from "../logic/memberships.ts";
import { Ranges } from "../logic/ranges.ts";
import { domainIn, type Model } from "../logic/solver.ts";
import { conditionFormula, toFormula } from "../meaning.ts";
import type { RuleFacts } from "../rule-facts.ts";
import { ADDRESS, factVariable, isOneOf, knows, UP, within } from "../variables.ts";

/** A fault of size shows in a rule's smallest pools, if in any. */
const SIZES_TRIED = 3;

const upTo = (most: number): Ranges => Ranges.of([-Infinity, most + 1]);

/** The smallest sizes of pool that the formula can hold in, each with one such pool. */
function* smallestPools({ inventory, solver }: Analyser, formula: Formula): Generator<PoolSize & { pool: Pool }> {
  let found = 0;
  for (const size of inventory.sizes()) {
    const model = solver.solve(all([formula, size.isAskedFor]));
    if (model === "gaveUp") return;
    if (model === "impossible") continue;
    yield { ...size, pool: inventory.exampleIn(model, size.pools) as Pool };
    if (++found === SIZES_TRIED) return;
  }
}

/** A limit on tokens that is below what one seat of some product draws. */
function checkDraws(analyser: Analyser, { rule, matches }: RuleFacts, limit: LimitParams, path: string): void {
  const { inventory, solver, words } = analyser;
  for (const product of inventory.drawing) {
    for (const { feature, seats } of product.draws ?? []) {
      const pool = inventory.byName.get({ vendor: product.vendor, feature });
      if (pool === undefined) continue;
      const allowed = allowedSeats(
        limit,
        pool.servers.reduce((sum, server) => sum + ownSeats(server), 0),
      );
      if (allowed >= seats) continue;
      const isOneSeat = within(factVariable("seatsRequested"), Ranges.ofWholeNumbers([seats]));
      if (typeof solver.solve(all([matches, isForOneOf([pool]), isOneSeat])) === "string") continue;
      const message = words.passesNoDraw(rule.id, allowed, poolLabel(pool), product.feature, seats);
      analyser.report("LimitPassesNobody", rule, message, { path });
      return;
    }
  }
}

function checkLimit(analyser: Analyser, facts: RuleFacts, limit: LimitParams, path: string): void {
  const { rule, matches } = facts;
  const { solver, words } = analyser;
  const passesNobody = (allowed: number, premise: Formula): boolean =>
    solver.solve(all([matches, premise, within(factVariable("seatsRequested"), upTo(allowed))])) === "impossible";
  if (limit.seats !== undefined) {
    if (passesNobody(limit.seats, all([])))
      analyser.report("LimitPassesNobody", rule, words.passesNobody(rule.id, limit.seats, undefined), {
        path: `${path}.seats`,
      });
    else checkDraws(analyser, facts, limit, `${path}.seats`);
    return;
  }
  for (const { total, isAskedFor, pool } of smallestPools(analyser, matches)) {
    const allowed = allowedSeats(limit, total);
    if (!passesNobody(allowed, isAskedFor)) continue;
    analyser.report("LimitPassesNobody", rule, words.passesNobody(rule.id, allowed, poolLabel(pool)), {
      path: `${path}.pct`,
    });
    return;
  }
  checkDraws(analyser, facts, limit, `${path}.pct`);
}

/** "The request is this one": an example of the model's fixed facts. */
function pinned(model: Model): Formula | undefined {
  const atoms: Formula[] = [];
  for (const variable of [...FIXED_FACTS.map((name) => factVariable(name)), ADDRESS]) {
    const domain = domainIn(model, variable);
    const value = domain.example();
    if (value === undefined) return undefined;
    if (domain instanceof Memberships) atoms.push(atom(variable, domain, domain));
    else if (typeof value === "string") atoms.push(isOneOf(variable, [value]));
    else
      atoms.push(
        within(variable, Ranges.of([value as number, typeof value === "bigint" ? value + 1n : (value as number) + 1])),
      );
  }
  return all(atoms);
}

/** Whether the rule goes on matching some job however long it waits, whatever the time and the counts. */
function holdsForEver(analyser: Analyser, { rule, matches }: RuleFacts, premise: Formula): boolean {
  const { solver, lists } = analyser;
  const waits = [...comparesOf(rule.when)].flatMap(({ compare }) =>
    compare.fact === "minutesWaited" ? (compare.value as number[]) : [],
  );
  const longest = waits.reduce((most, minutes) => Math.max(most, minutes), 0);
  const late = all([within(factVariable("minutesWaited"), upTo(longest).complement()), knows(0, UP), premise]);
  const isFree = not(conditionFormula(rule.when, lists));
  // A request that the fixed facts alone condemn is the likeliest to be stuck.
  const mayBeFree = relaxed(normalForm(rule.when, lists, true), ({ compare }) => FIXED_FACTS.includes(compare.fact));
  return [not(toFormula(mayBeFree, 0)), matches].some((suspects) => {
    const model = solver.solve(all([suspects, late]));
    const request = typeof model === "string" ? undefined : pinned(model);
    return request !== undefined && solver.solve(all([request, late, isFree])) === "impossible";
  });
}

function checkWait(analyser: Analyser, facts: RuleFacts, path: string): void {
  const { rule, matches } = facts;
  const report = (pool: string | undefined): void =>
    analyser.report("WaitNeverEnds", rule, analyser.words.neverEnds(rule.id, pool), { path });
  if (rule.effectiveTo !== undefined) return;
  if (holdsForEver(analyser, facts, all([]))) return void report(undefined);
  if (![...comparesOf(rule.when)].some(({ compare }) => compare.fact.startsWith("pool"))) return;
  for (const { total, isAskedFor, pool } of smallestPools(analyser, matches)) {
    const isThisLarge = within(factVariable("poolTotalSeats"), Ranges.ofWholeNumbers([total]));
    const fits = within(factVariable("seatsRequested"), upTo(total));
    if (holdsForEver(analyser, facts, all([isAskedFor, isThisLarge, fits]))) return void report(poolLabel(pool));
  }
}

/** Rules under which some jobs can never start, though nothing tells them so. */
export function checkWaiting(analyser: Analyser, facts: RuleFacts): void {
  if (!facts.holdsBack || facts.denies) return;
  const { then } = facts.rule;
  for (const [index, action] of then.entries()) {
    if (action.kind === "Limit" && !action.params.borrow)
      checkLimit(analyser, facts, action.params, `then.${index}.params`);
  }
  const wait = then.findIndex(({ kind }) => kind === "Wait");
  if (wait >= 0) checkWait(analyser, facts, `then.${wait}`);
}

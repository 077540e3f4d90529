import {
  compilePolicy,
  decide,
  explain,
  listsUsedBy,
  type Policy,
  type Pool,
  PoolLedger,
  poolSchema,
  type Rule,
  type SeatRequest,
  Spending,
  type Trace,
} from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import type { Witness } from "../finding.ts";
import { firstInstant } from "../instants.ts";
import { all, type Formula, not } from "../logic/formula.ts";
import { DOWN, knows, PASSES, type Pass, UP } from "../variables.ts";
import { examplePools } from "./example-pools.ts";
import { exampleRequests } from "./example-requests.ts";

export interface Suspicion {
  rules: Rule[];
  formula: Formula;
  /** The passes whose servers must be set up; none where no server fact matters. */
  passes: readonly Pass[];
  /** Where no pool is known: the servers to try the request on. */
  mockPool(request: SeatRequest): Pool;
  /** Whether the engine's own explanation shows the finding. */
  isShownBy(trace: Trace, pool: Pool): boolean;
}

const MAX_ATTEMPTS = 8;
/** Building an example and putting it to the engine takes about as long as this many steps of the solver. */
const STEPS_FOR_AN_ATTEMPT = 1_000;

/** The ledger as it stands when the witness's last request arrives. */
function beforeLast(policy: Policy, { pools, spent = [], timeZone, requests }: Witness, now: number): PoolLedger {
  const ledger = new PoolLedger(pools[0] as Pool);
  const spending = new Spending(timeZone);
  spending.add(spent, now);
  ledger.spent = spending;
  for (const request of requests.slice(0, -1)) {
    const decision = decide(policy, request, ledger.situation(policy, request, now), now);
    ledger.countRequest(now);
    if (decision.outcome === "Admitted") ledger.hold(request, { ...decision, started: false });
  }
  return ledger;
}

/** The witness must show the finding among all the rules, and also with its own rules alone. */
function tryOut(
  analyser: Analyser,
  suspicion: Suspicion,
  witness: Witness,
  now: number,
): { shown: boolean; matched: Rule[] } {
  const request = witness.requests.at(-1) as SeatRequest;
  const shownWith = (rules: Rule[], ledgerOf: (policy: Policy) => PoolLedger): boolean => {
    const policy = compilePolicy({ rules, lists: analyser.input.lists, timeZone: witness.timeZone });
    const trace = explain(
      { ...policy, clock: analyser.clock },
      request,
      ledgerOf(policy).situation(policy, request, now),
      now,
    );
    return trace.decision.outcome !== "PolicyDenied" && suspicion.isShownBy(trace, witness.pools[0] as Pool);
  };
  const ledger = beforeLast(analyser.policy(), witness, now);
  // Rules that did not match change nothing, and only those that end a pass can hide the finding.
  const matched = decide(analyser.policy(), request, ledger.situation(analyser.policy(), request, now), now)
    .matchedRuleIds.flatMap((id) => analyser.enders.get(id)?.rule ?? [])
    .filter((rule) => !witness.rules.includes(rule));
  const shown =
    shownWith([...witness.rules, ...matched], () => ledger) &&
    shownWith(witness.rules, (policy) => beforeLast(policy, witness, now));
  return { shown, matched };
}

/** Asks the solver for an example and the engine for a verdict, steering round the rules that get in the way. */
export function findWitness(analyser: Analyser, suspicion: Suspicion): Witness | "impossible" | "gaveUp" {
  const { rules } = suspicion;
  let { passes } = suspicion;
  const lastPriority = Math.max(...rules.map(({ priority }) => priority));
  const wanted = [suspicion.formula, analyser.fromNowOn, ...PASSES.map((pass) => knows(pass, UP, DOWN))];
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const model = analyser.solver.solve(all(wanted));
    if (typeof model === "string") return model;
    analyser.solver.charge(STEPS_FOR_AN_ATTEMPT);
    const requests = exampleRequests(model);
    const now = firstInstant(model, analyser.clock);
    const request = requests?.at(-1);
    if (requests === undefined || request === undefined || typeof now === "string") return "gaveUp";

    const inTheWay = new Set<Rule>();
    const known = analyser.inventory.byName.get(request);
    const usual = known ? analyser.inventory.standingAlone(known) : suspicion.mockPool(request);
    for (const { pool, spent } of examplePools(usual, model, passes, request)) {
      const witness = {
        rules,
        reservations: [],
        lists: (analyser.input.lists ?? []).filter(({ id }) => rules.some((rule) => listsUsedBy(rule).includes(id))),
        pools: [pool],
        ...(spent.length > 0 && { spent }),
        start: new Date(now).toISOString(),
        timeZone: analyser.input.timeZone,
        requests,
      };
      const { shown, matched } = tryOut(analyser, suspicion, witness, now);
      if (shown && poolSchema.safeParse(pool).success) return witness;
      for (const rule of matched) if (analyser.facts(rule).denies || rule.priority < lastPriority) inTheWay.add(rule);
    }
    if (inTheWay.size === 0) return "gaveUp";
    for (const facts of [...inTheWay].map((rule) => analyser.facts(rule))) {
      if (facts.readsServer && passes.length === 0) passes = [0];
      wanted.push(not(analyser.ends(facts)), ...passes.slice(1).map((pass) => not(analyser.ends(facts, pass))));
    }
  }
  return "gaveUp";
}

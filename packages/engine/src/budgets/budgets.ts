import { type FactName, isSpendingFact, type SpendingFact } from "../catalog/facts.ts";
import type { CompiledRule } from "../decide/compile-rule.ts";
import { conjunctsOf, joinForms, type NormalForm, relaxed } from "../match/normal-form.ts";
import { Predicate } from "../match/predicate.ts";
import { RequestFacts } from "../match/request-facts.ts";
import type { PoolName, ServerState } from "../model/pool.ts";
import type { SeatRequest } from "../model/request.ts";

const ORDERINGS = ["gt", "gte", "lt", "lte"];
const SERVER_FACTS: readonly FactName[] = ["serverId", "serverName", "serverCostPerSeatHour"];
const ANYONE: SeatRequest = {
  vendor: "",
  feature: "",
  user: "",
  clientHost: "",
  seats: 1,
  groups: [],
  queue: "",
  project: "",
};

/** An amount of this month's spending at which a rule begins or ceases to match. */
export class Budget {
  readonly #tests = new Map<string, Predicate>();

  /** `scope` is what the rule requires together with that comparison. */
  constructor(
    readonly ruleId: string,
    readonly fact: SpendingFact,
    readonly amount: number,
    private readonly scope: NormalForm,
  ) {}

  /** False only where no request to the pool, or for that server of it, can meet the budget. */
  coversPool({ vendor, feature }: PoolName, server?: ServerState): boolean {
    return this.#mayHold(["vendor", "feature", ...(server ? SERVER_FACTS : [])], { vendor, feature }, server);
  }

  /** The same of a user or a project, in one pool or in any. A user's groups count where they are known. */
  covers(who: { user: string; groups?: string[] } | { project: string }, pool?: PoolName): boolean {
    const known: FactName[] = "project" in who ? ["project"] : who.groups ? ["user", "userGroups"] : ["user"];
    if (pool) known.push("vendor", "feature");
    return this.#mayHold(known, { ...who, vendor: pool?.vendor ?? "", feature: pool?.feature ?? "" });
  }

  /** The only users or projects that it is for, where the rule names them outright. */
  namesOf(fact: "user" | "project"): readonly string[] | undefined {
    for (const form of conjunctsOf(this.scope)) {
      if (form.kind !== "leaf" || form.negated || form.compare.fact !== fact) continue;
      if (form.compare.op !== "matches") return form.members ?? ([form.compare.value].flat() as string[]);
    }
    return undefined;
  }

  #mayHold(known: readonly FactName[], request: Partial<SeatRequest>, server?: ServerState): boolean {
    const key = known.join();
    const test =
      this.#tests.get(key) ?? new Predicate(relaxed(this.scope, ({ compare }) => known.includes(compare.fact)));
    this.#tests.set(key, test);
    return test.holdsOn(server, RequestFacts.fixed({ ...ANYONE, ...request }));
  }
}

/** One for each comparison of spending with an amount. Alternatives each keep their own conditions. */
export function budgetsOf(rule: CompiledRule): Budget[] {
  function within(form: NormalForm, required: NormalForm[]): Budget[] {
    if (form.kind === "leaf") {
      const { fact, op, value } = form.compare;
      if (!isSpendingFact(fact) || !ORDERINGS.includes(op)) return [];
      return [new Budget(rule.id, fact, value as number, joinForms("all", required))];
    }
    const inner = form.kind === "all" ? [...required, ...form.items] : required;
    return form.items.flatMap((item) => within(item, inner));
  }
  return rule.spendingFacts.length === 0 ? [] : within(rule.form, []);
}

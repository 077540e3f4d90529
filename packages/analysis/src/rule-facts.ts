import {
  DISTRIBUTIONS,
  FACTS,
  type FactName,
  type ListValues,
  listsUsedBy,
  type Rule,
  testsServer,
} from "@usher/engine";
import { all, type Formula, type Variable } from "./logic/formula.ts";
import { Texts } from "./logic/texts.ts";
import { conditionFormula, inWindow } from "./meaning.ts";
import type { Pass } from "./variables.ts";

/** What the checks ask of a rule again and again. */
export interface RuleFacts {
  rule: Rule;
  /** It is in its window and its condition is true. */
  matches: Formula;
  /** The same, in the pass of a second server. */
  matchesElsewhere(): Formula;
  readsServer: boolean;
  denies: boolean;
  /** It has a `Wait`, or a `Limit`. */
  holdsBack: boolean;
  sendTo: string[];
  keepOff: string[];
  /** Of its strongest distribution action; smaller is stronger, and Infinity is none. */
  strength: number;
  /** Names that it requires outright, for telling quickly that two rules never meet. */
  required: Map<Variable, ReadonlySet<string>>;
}

function matchesIn(rule: Rule, lists: ListValues, pass: Pass): Formula {
  return all([conditionFormula(rule.when, lists, pass), inWindow(rule)]);
}

function describe(rule: Rule, lists: ListValues): RuleFacts {
  const matches = matchesIn(rule, lists, 0);
  const required: RuleFacts["required"] = new Map();
  for (const item of matches.kind === "all" ? matches.items : [matches]) {
    const options = item.kind === "any" ? item.items : [item];
    const variable = options[0]?.kind === "atom" ? options[0].variable : undefined;
    if (variable === undefined || FACTS[variable.name as FactName]?.group !== "request") continue;
    const lists = options.map(
      (option) =>
        option.kind === "atom" && option.variable === variable && option.holds instanceof Texts && option.holds.only,
    );
    if (lists.every((names) => names instanceof Set))
      required.set(
        variable,
        lists.length === 1 ? (lists[0] as Set<string>) : new Set(lists.flatMap((names) => [...names])),
      );
  }
  const targetsOf = (kind: "SendTo" | "KeepOff"): string[] => [
    ...new Set(rule.then.flatMap((action) => (action.kind === kind ? action.params.target.toLowerCase() : []))),
  ];
  const kinds = new Set(rule.then.map(({ kind }) => kind));
  const strength = DISTRIBUTIONS.findIndex((kind) => kinds.has(kind));
  return {
    rule,
    matches,
    matchesElsewhere: () => matchesIn(rule, lists, 1),
    readsServer: testsServer(rule.when),
    denies: kinds.has("Deny"),
    holdsBack: kinds.has("Wait") || kinds.has("Limit"),
    sendTo: targetsOf("SendTo"),
    keepOff: targetsOf("KeepOff"),
    strength: strength < 0 ? Infinity : strength,
    required,
  };
}

const described = new WeakMap<Rule, { facts: RuleFacts; lists: ListValues }>();

export function ruleFacts(rule: Rule, lists: ListValues): RuleFacts {
  const known = described.get(rule);
  if (known && listsUsedBy(rule).every((id) => known.lists.get(id) === lists.get(id))) return known.facts;
  const facts = describe(rule, lists);
  described.set(rule, { facts, lists });
  return facts;
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  if (a.size > b.size) return overlap(b, a);
  for (const name of a) if (b.has(name)) return true;
  return false;
}

/** False only where no request can match both. */
export function mayMeet(a: RuleFacts, b: RuleFacts): boolean {
  for (const [variable, names] of a.required) {
    const others = b.required.get(variable);
    if (others !== undefined && !overlap(names, others)) return false;
  }
  return true;
}

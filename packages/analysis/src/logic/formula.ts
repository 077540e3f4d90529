import type { Domain } from "./domain.ts";

export interface Variable {
  name: string;
  /** Every value that it can take. */
  universe: Domain;
}

export interface Atom {
  kind: "atom";
  variable: Variable;
  holds: Domain;
  fails: Domain;
}

export interface Junction {
  kind: "all" | "any";
  items: readonly Formula[];
}

/** Plain two-valued logic: whether a server's facts are known is a variable like any other. */
export type Formula = Atom | Junction;

export function atom<D extends Domain>(variable: Variable, holds: D, fails: D): Atom {
  return { kind: "atom", variable, holds, fails };
}

function junction(kind: Junction["kind"], members: readonly Formula[]): Formula {
  const items: Formula[] = [];
  for (const member of members) {
    if (member.kind === kind) for (const item of member.items) items.push(item);
    else items.push(member);
  }
  return items.length === 1 ? (items[0] as Formula) : { kind, items };
}

export const all = (items: readonly Formula[]): Formula => junction("all", items);
export const any = (items: readonly Formula[]): Formula => junction("any", items);

export function not(formula: Formula): Formula {
  if (formula.kind === "atom") return atom(formula.variable, formula.fails, formula.holds);
  return junction(formula.kind === "all" ? "any" : "all", formula.items.map(not));
}

/** One value for every variable. */
export type Point = (variable: Variable) => unknown;

export function holdsAt(formula: Formula, valueFor: Point): boolean {
  if (formula.kind === "atom") return formula.holds.has(valueFor(formula.variable));
  const settling = formula.kind === "any";
  for (const item of formula.items) if (holdsAt(item, valueFor) === settling) return settling;
  return !settling;
}

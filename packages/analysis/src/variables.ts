import { DAYS, FACT_NAMES, FACTS, type FactName, formatAddress, LAST_ADDRESS, type SeatRequest } from "@usher/engine";
import type { Domain } from "./logic/domain.ts";
import { type Atom, atom, type Point, type Variable } from "./logic/formula.ts";
import { Memberships } from "./logic/memberships.ts";
import { Ranges } from "./logic/ranges.ts";
import { Texts } from "./logic/texts.ts";

const MINUTES_IN_DAY = 1_440;

/** Two rules may meet in the passes of two different servers, so server facts come in two copies. */
export type Pass = 0 | 1;
export const PASSES: readonly Pass[] = [0, 1];

/** What a pass knows: a healthy server, an unhealthy one, or none yet. */
export const UP = 0;
export const DOWN = 1;
const NO_SERVER = 2;

/** The address of a client that gave only a name. */
const NO_ADDRESS = -1n;

const MAY_BE_BLANK: FactName[] = ["queue", "project"];

function everyValue(name: FactName): Domain {
  const { type, range, choices = DAYS } = FACTS[name];
  switch (type) {
    case "number":
      return Ranges.of([range?.min ?? 0, Infinity]);
    case "boolean":
      return Ranges.of([0, 2]);
    case "time":
      return Ranges.of([0, MINUTES_IN_DAY]);
    case "choice":
      return Texts.oneOf(choices);
    case "list":
      return new Memberships([], []);
    default:
      return Texts.noneOf(MAY_BE_BLANK.includes(name) ? [] : [""]);
  }
}

const variables = new Map(
  FACT_NAMES.map((name) => {
    const copies = FACTS[name].group === "server" ? PASSES : [0];
    return [name, copies.map((): Variable => ({ name, universe: everyValue(name) }))];
  }),
);

export function factVariable(name: FactName, pass: Pass = 0): Variable {
  const copies = variables.get(name) as Variable[];
  return copies[pass] ?? (copies[0] as Variable);
}

export const INSTANT: Variable = { name: "instant", universe: Ranges.of([-Infinity, Infinity]) };
export const ADDRESS: Variable = { name: "address", universe: Ranges.of([NO_ADDRESS, LAST_ADDRESS + 1n]) };

const KNOWLEDGE = PASSES.map((): Variable => ({ name: "knowledge", universe: Ranges.of([UP, NO_SERVER + 1]) }));

export function knowledgeVariable(pass: Pass): Variable {
  return KNOWLEDGE[pass] as Variable;
}

export function within(variable: Variable, ranges: Ranges): Atom {
  return atom(variable, ranges, ranges.complement());
}

export function isOneOf(variable: Variable, values: readonly string[]): Atom {
  return atom(variable, Texts.oneOf(values), Texts.noneOf(values));
}

export function knows(pass: Pass, ...states: number[]): Atom {
  return within(knowledgeVariable(pass), Ranges.ofWholeNumbers(states));
}

export function requestAt(point: Point, seats: number): SeatRequest {
  const text = (name: FactName): string => point(factVariable(name)) as string;
  const address = point(ADDRESS) as bigint;
  return {
    vendor: text("vendor"),
    feature: text("feature"),
    user: text("user"),
    clientHost: text("clientHost"),
    clientAddress: address === NO_ADDRESS ? undefined : formatAddress(address),
    seats,
    groups: point(factVariable("userGroups")) as string[],
    queue: text("queue"),
    project: text("project"),
  };
}

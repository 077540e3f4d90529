import {
  type Compare,
  Comparison,
  comparesOf,
  isListReference,
  type ListValues,
  type Reservation,
  type Rule,
} from "@usher/engine";
import { inSteps } from "../live/polls/in-steps.ts";
import type { PolicyState } from "../policy/policy-state.ts";

/** A rule or reservation that names a user, whether to pick them or to leave them out. */
export interface Naming {
  item: Rule | Reservation;
  /** The named lists through which it does. */
  lists: string[];
}

export interface UserRules {
  total: number;
  /** The first of them, in running order. */
  namings: Naming[];
}

const userTests = new WeakMap<Rule | Reservation, Compare[]>();

function userTestsOf(item: Rule | Reservation): Compare[] {
  const tests =
    userTests.get(item) ??
    Array.from(comparesOf(item.when), ({ compare }) => compare).filter(({ fact }) => fact === "user");
  userTests.set(item, tests);
  return tests;
}

function names({ op, value }: Compare, user: string, lists: ListValues): boolean {
  const members = isListReference(value) ? (lists.get(value.list) ?? []) : undefined;
  return new Comparison({ op: op === "ne" ? "eq" : op, value }, members).accepts(user);
}

export function* rulesNaming(
  { policy, reservations }: PolicyState,
  user: string,
  limit: number,
): Generator<void, UserRules> {
  const found: UserRules = { total: 0, namings: [] };
  yield* inSteps([...policy.rules, ...reservations], (item) => {
    const tests = userTestsOf(item).filter((test) => names(test, user, policy.lists));
    if (tests.length === 0 || found.total++ >= limit) return;
    const lists = tests.flatMap(({ value }) => (isListReference(value) ? value.list : []));
    found.namings.push({ item, lists: [...new Set(lists)] });
  });
  return found;
}

/** Visits each user whom a rule or reservation spells out, itself or in a named list. A pattern is nobody's name. */
export function* visitNamedUsers(
  { policy, reservations }: PolicyState,
  visit: (user: string) => void,
): Generator<void> {
  const listed = new Set<string>();
  const visitName = (value: string): void => {
    if (!/[*?]/.test(value)) visit(value);
  };
  yield* inSteps([...policy.rules, ...reservations], (item) => {
    for (const { value } of userTestsOf(item)) {
      if (isListReference(value)) listed.add(value.list);
      else for (const name of Array.isArray(value) ? value : [value]) visitName(name as string);
    }
  });
  for (const id of listed) yield* inSteps(policy.lists.get(id) ?? [], visitName);
}

import type { NormalForm, NormalLeaf } from "./normal-form.ts";

/** Some users by name, or with `isRest` everyone but those. */
export interface Users {
  names: ReadonlySet<string>;
  isRest: boolean;
}

export const NO_ONE: Users = { names: new Set(), isRest: false };
export const EVERYONE: Users = { names: new Set(), isRest: true };

export const named = (names: Iterable<string>): Users => ({ names: new Set(names), isRest: false });
export const allBut = ({ names, isRest }: Users): Users => ({ names, isRest: !isRest });
export const has = ({ names, isRest }: Users, name: string): boolean => names.has(name) !== isRest;
export const isNoOne = ({ names, isRest }: Users): boolean => !isRest && names.size === 0;

export function inAll(sets: readonly Users[]): Users {
  const some = sets.filter(({ isRest }) => !isRest);
  const excepted = new Set(sets.flatMap(({ names, isRest }) => (isRest ? [...names] : [])));
  if (!some[0]) return { names: excepted, isRest: true };
  return named([...some[0].names].filter((name) => !excepted.has(name) && some.every(({ names }) => names.has(name))));
}

export const inAny = (sets: readonly Users[]): Users => allBut(inAll(sets.map(allBut)));
export const without = (users: Users, others: Users): Users => inAll([users, allBut(others)]);

export const namesIn = ({ compare, members }: NormalLeaf): readonly string[] =>
  members ?? [compare.value].flat().map(String);

/** Whom a condition matches, where it tests users only by name. `holds` answers for each comparison of another fact. */
export function usersMatching(
  form: NormalForm,
  holds: (leaf: NormalLeaf) => boolean,
  keyOf: (name: string) => string = String,
): Users {
  if (form.kind !== "leaf")
    return (form.kind === "all" ? inAll : inAny)(form.items.map((item) => usersMatching(item, holds, keyOf)));
  if (form.compare.fact !== "user") return holds(form) ? EVERYONE : NO_ONE;
  return { names: new Set(namesIn(form).map(keyOf)), isRest: form.negated };
}

import {
  CANDIDATE,
  comparesOf,
  foldCase,
  matchesFolded,
  nearMiss,
  poolLabel,
  type Reservation,
  type Rule,
  targetsOf,
} from "@usher/engine";
import type { Fix } from "../finding.ts";
import type { Inventory } from "../inventory.ts";
import { all } from "../logic/formula.ts";
import { factsOf } from "../rule-facts.ts";
import type { Study } from "../study.ts";

/** A pasted list of unknown names needs a few findings, not thousands. */
const MAX_FINDINGS_FOR_ONE_RULE = 10;

function withValue<Item>(item: Item, [key, ...rest]: string[], value: string): Item {
  if (key === undefined) return value as Item;
  const copy = (Array.isArray(item) ? [...item] : { ...item }) as Record<string, unknown>;
  copy[key] = withValue(copy[key], rest, value);
  return copy as Item;
}

function respelling(study: Study, item: Rule | Reservation, path: string, name: string | undefined): Fix | undefined {
  if (name === undefined) return undefined;
  const fixed = withValue(item, path.split("."), name);
  return { label: study.words.changeTo(name), ...("then" in fixed ? { rule: fixed } : { reservation: fixed }) };
}

/** A server's short name stands for its full one, and is a likelier slip than a typo. */
function meantServer(name: string, known: ReadonlySet<string>): string | undefined {
  const [host, port] = name.toLowerCase().split(/(?=:\d+$)/);
  const isLonger = (other: string): boolean =>
    other.toLowerCase().startsWith(`${host}.`) && (port === undefined ? !/:\d+$/.test(other) : other.endsWith(port));
  return [...known].find(isLonger) ?? nearMiss(name, known);
}

function* unknownNames(
  item: Rule | Reservation,
  { names }: Inventory,
): Generator<{ fact: keyof typeof names; name: string; path: string; isPattern: boolean }> {
  for (const { compare, path } of comparesOf(item.when)) {
    const { op, value } = compare;
    if (!Object.hasOwn(names, compare.fact)) continue;
    const fact = compare.fact as keyof typeof names;
    const isPattern = op === "matches";
    for (const [index, name] of ([value].flat() as string[]).entries()) {
      const isKnown = isPattern
        ? [...names[fact]].some((known) => matchesFolded(foldCase(name), known))
        : names[fact].has(name);
      if (!isKnown) yield { fact, name, path: op === "in" ? `${path}.value.${index}` : `${path}.value`, isPattern };
    }
  }
  if ("then" in item) return;
  for (const fact of ["vendor", "feature"] as const) {
    if (!names[fact].has(item[fact])) yield { fact, name: item[fact], path: fact, isPattern: false };
  }
}

function checkTargets(study: Study, rule: Rule, isFull: () => boolean): void {
  const { inventory, solver, words } = study;
  const { matches } = factsOf(rule);
  for (const [index, action] of rule.then.entries()) {
    for (const { target, path: inAction } of targetsOf(action)) {
      if (target === CANDIDATE || isFull()) continue;
      const path = `then.${index}.${inAction}`;
      if (!inventory.targets.has(target.toLowerCase())) {
        const meant = meantServer(target, inventory.targets);
        study.report("UnknownTarget", rule, words.unknownServer(target) + words.didYouMean(meant), {
          path,
          fix: respelling(study, rule, path, meant),
        });
      } else if (
        solver.solve(all([matches, inventory.serves(target)])) === "impossible" &&
        typeof solver.solve(all([matches, inventory.isKnownPool])) === "object"
      ) {
        study.report("UnknownTarget", rule, words.outsidePools(rule.id, target), { path });
      }
    }
  }
}

function fitsNoPool({ solver, inventory }: Study, rule: Rule): boolean {
  const { matches } = factsOf(rule);
  return (
    solver.solve(all([matches, inventory.isKnownPool])) === "impossible" && typeof solver.solve(matches) === "object"
  );
}

/** Vendors, features and servers that the inventory does not have. */
export function checkNames(study: Study, item: Rule | Reservation): void {
  const { inventory, words, findings } = study;
  if (inventory.pools.length === 0) return;
  const before = findings.length;
  const isFull = (): boolean => findings.length - before >= MAX_FINDINGS_FOR_ONE_RULE;
  for (const { fact, name, path, isPattern } of unknownNames(item, inventory)) {
    if (isFull()) break;
    const isOfPool = fact === "vendor" || fact === "feature";
    const meant = isPattern ? undefined : (isOfPool ? nearMiss : meantServer)(name, inventory.names[fact]);
    const message = (isOfPool ? words.unknownName(fact, name) : words.unknownServer(name)) + words.didYouMean(meant);
    study.report(isOfPool ? "UnknownName" : "UnknownTarget", item, message, {
      path,
      fix: respelling(study, item, path, meant),
    });
  }
  // Each name may be known, and their pair not.
  const namesAreKnown = findings.length === before;
  if ("then" in item) {
    if (namesAreKnown && fitsNoPool(study, item))
      study.report("UnknownName", item, words.noPoolFits(item.id), { path: "when" });
    checkTargets(study, item, isFull);
  } else if (namesAreKnown && inventory.byName.get(item) === undefined) {
    study.report("UnknownName", item, words.unknownPool(poolLabel(item)), { path: "feature" });
  }
}

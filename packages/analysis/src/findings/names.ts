import { CANDIDATE, poolLabel, type Reservation, type Rule, targetsOf } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import type { FindingCode } from "../finding.ts";
import { all } from "../logic/formula.ts";
import { corrected, type Slip } from "../slips/slip.ts";
import { MOST_UNKNOWN_NAMES, unknownNames } from "../slips/unknown-names.ts";

export function reportSlip(
  analyser: Analyser,
  item: Rule | Reservation,
  { code, message, path, correction }: Slip,
): void {
  const fixed = correction && corrected(item, correction);
  const fix = fixed && { label: correction.label, ...("then" in fixed ? { rule: fixed } : { reservation: fixed }) };
  analyser.report(code as FindingCode, item, message, { path, fix });
}

/** Servers that exist, but in none of the pools that the rule can match. */
function checkTargetsInReach(analyser: Analyser, rule: Rule): void {
  const { inventory, solver, words } = analyser;
  const { matches } = analyser.facts(rule);
  const before = analyser.findings.length;
  for (const [index, action] of rule.then.entries()) {
    for (const { target, path } of targetsOf(action)) {
      if (analyser.findings.length - before >= MOST_UNKNOWN_NAMES) return;
      if (
        target !== CANDIDATE &&
        inventory.targets.has(target.toLowerCase()) &&
        solver.solve(all([matches, inventory.serves(target)])) === "impossible" &&
        typeof solver.solve(all([matches, inventory.isKnownPool])) === "object"
      ) {
        analyser.report("UnknownTarget", rule, words.outsidePools(rule.id, target), { path: `then.${index}.${path}` });
      }
    }
  }
}

function fitsNoPool(analyser: Analyser, rule: Rule): boolean {
  const { solver, inventory } = analyser;
  const { matches } = analyser.facts(rule);
  return (
    solver.solve(all([matches, inventory.isKnownPool])) === "impossible" && typeof solver.solve(matches) === "object"
  );
}

/** Vendors, features and servers that the inventory does not have. */
export function checkNames(analyser: Analyser, item: Rule | Reservation): void {
  const { inventory, words, input } = analyser;
  if (inventory.pools.length === 0) return;
  const slips = unknownNames(item, { ...input, names: inventory.names, targets: inventory.targets });
  for (const slip of slips) reportSlip(analyser, item, slip);
  // Each name may be known, and their pair not.
  const namesAreKnown = slips.every(({ path }) => path.startsWith("then."));
  if ("then" in item) {
    if (namesAreKnown && fitsNoPool(analyser, item))
      analyser.report("UnknownName", item, words.noPoolFits(item.id), { path: "when" });
    checkTargetsInReach(analyser, item);
  } else if (namesAreKnown && inventory.byName.get(item) === undefined) {
    analyser.report("UnknownName", item, words.unknownPool(poolLabel(item)), { path: "feature" });
  }
}

import {
  describeUnsayable,
  hasOptionsFile,
  type Pool,
  poolLabel,
  type Reservation,
  type Rule,
  whyNotForDesktops,
} from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { all } from "../logic/formula.ts";

/** A pool that passes `test`, and in which it could match a request. `key` names the test. */
function reachedPool(
  analyser: Analyser,
  item: Rule | Reservation,
  key: string,
  test: (pool: Pool) => boolean,
): Pool | undefined {
  const { inventory, solver } = analyser;
  if (!("then" in item)) return [inventory.byName.get(item) ?? []].flat().find(test);
  if (!inventory.pools.some(test)) return undefined;
  const model = solver.solve(all([analyser.facts(item).matches, inventory.remembered(key, test)]));
  return typeof model === "string" ? undefined : inventory.exampleIn(model, inventory.pools.filter(test));
}

/** Why a file that can say it still leaves some pool out. */
function describeUnboundPool(analyser: Analyser, item: Rule | Reservation): string | undefined {
  const { words } = analyser;
  const foreign = reachedPool(analyser, item, "no options file", ({ servers }) => !servers.every(hasOptionsFile));
  if (foreign) return words.noOptionsFile(item.id, poolLabel(foreign));
  if ("then" in item && item.then.some(({ kind }) => kind === "Deny")) return undefined;
  const spanned = reachedPool(analyser, item, "several servers", ({ servers }) => servers.length > 1);
  return spanned && words.spansServers(item.id, poolLabel(spanned));
}

/** It is meant for the licence server's options file, which cannot say it. */
export function checkForDesktops(analyser: Analyser, item: Rule | Reservation): void {
  if (!item.desktops) return;
  const { words } = analyser;
  const unsayable = whyNotForDesktops(item, analyser.lists);
  if (unsayable === undefined) {
    const message = describeUnboundPool(analyser, item);
    if (message) analyser.report("NotForDesktops", item, message, { path: "desktops" });
    return;
  }
  const { desktops: _, ...forJobs } = item;
  analyser.report(
    "NotForDesktops",
    item,
    words.notForDesktops(item.id, describeUnsayable(unsayable, analyser.input.locale)),
    {
      path: "desktops",
      fix: { label: words.forJobsAlone, ...("then" in forJobs ? { rule: forJobs } : { reservation: forJobs }) },
    },
  );
}

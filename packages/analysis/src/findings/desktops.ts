import { describeUnsayable, type Pool, poolLabel, type Reservation, type Rule, whyNotForDesktops } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { all } from "../logic/formula.ts";

const hasSeveralServers = ({ servers }: Pool): boolean => servers.length > 1;

/** A pool of several servers in which it would count seats. Each server counts only its own. */
function spannedPool(analyser: Analyser, item: Rule | Reservation): Pool | undefined {
  const { inventory, solver } = analyser;
  if (!("then" in item)) return [inventory.byName.get(item) ?? []].flat().find(hasSeveralServers);
  if (inventory.pools.length === 0 || item.then.some(({ kind }) => kind === "Deny")) return undefined;
  const isSpanned = inventory.remembered("several servers", hasSeveralServers);
  const model = solver.solve(all([analyser.facts(item).matches, isSpanned]));
  return typeof model === "string" ? undefined : inventory.exampleIn(model, inventory.pools.filter(hasSeveralServers));
}

/** It is meant for the licence server's options file, which cannot say it. */
export function checkForDesktops(analyser: Analyser, item: Rule | Reservation): void {
  if (!item.desktops) return;
  const { words } = analyser;
  const unsayable = whyNotForDesktops(item, analyser.lists);
  if (unsayable === undefined) {
    const pool = spannedPool(analyser, item);
    if (pool !== undefined)
      analyser.report("NotForDesktops", item, words.spansServers(item.id, poolLabel(pool)), { path: "desktops" });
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

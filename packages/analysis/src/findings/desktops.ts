import {
  catalogWording,
  describeCondition,
  type Pool,
  poolLabel,
  type Reservation,
  type Rule,
  type Unsayable,
  whyNotForDesktops,
} from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { all } from "../logic/formula.ts";

function describe({ words, input }: Analyser, unsayable: Unsayable): string {
  const { locale = "en" } = input;
  const say = words.unsayable;
  if (unsayable.what === "comparison") return say.comparison(describeCondition(unsayable.compare, locale) ?? "");
  if (unsayable.what !== "action") return say[unsayable.what];
  const { action } = unsayable;
  if (action.kind !== "Limit") return say.action(catalogWording[locale].actions[action.kind]);
  return action.params.borrow ? say.borrow : action.params.per === "project" ? say.perProject : say.percentage;
}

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
  const unsayable = whyNotForDesktops(item);
  if (unsayable === undefined) {
    const pool = spannedPool(analyser, item);
    if (pool !== undefined)
      analyser.report("NotForDesktops", item, words.spansServers(item.id, poolLabel(pool)), { path: "desktops" });
    return;
  }
  const { desktops: _, ...forJobs } = item;
  analyser.report("NotForDesktops", item, words.notForDesktops(item.id, describe(analyser, unsayable)), {
    path: "desktops",
    fix: { label: words.forJobsAlone, ...("then" in forJobs ? { rule: forJobs } : { reservation: forJobs }) },
  });
}

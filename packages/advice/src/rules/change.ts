import { type Action, type Compare, type Edit, type Pool, type Reservation, ruleSchema } from "@usher/engine";

/** What a suggestion is called in its title. */
export type Theme =
  | { name: "prepaidFirst" | "packServers" | "shrinkReservation" }
  | { name: "sharePool"; pct: number }
  | { name: "meteredLater"; minutes: number };

interface NewRule {
  id: string;
  /** Beyond the vendor and the feature. */
  conditions: Compare[];
  then: Action[];
}

/** One step for one pool. */
export type Change = { pool: Pool; theme: Theme } & ({ rule: NewRule } | { reservation: Reservation });

function numbered(stem: string, isTaken: (id: string) => boolean): string {
  let id = stem;
  for (let number = 2; isTaken(id); number++) id = `${stem}-${number}`;
  return id;
}

/**
 * Pools that get the same rule share one. No id that is taken begins with a new one. So no rule is overwritten, and
 * a new rule runs in the same place among the site's, whichever others come with it.
 */
export function toEdits(
  changes: readonly Change[],
  takenIds: readonly string[],
  describe: (theme: Theme) => string,
): Edit[] {
  const edits: Edit[] = [];
  const shared = new Map<string, NewRule & { theme: Theme; vendor: string; features: string[] }>();
  for (const change of changes) {
    if ("reservation" in change) {
      edits.push({ kind: "reservation", id: change.reservation.id, value: change.reservation });
      continue;
    }
    const { rule, theme, pool } = change;
    const key = JSON.stringify([pool.vendor, rule]);
    const entry = shared.get(key) ?? { ...rule, theme, vendor: pool.vendor, features: [] };
    entry.features.push(pool.feature);
    shared.set(key, entry);
  }

  const used = new Set<string>();
  for (const { id: stem, conditions, then, theme, vendor, features } of shared.values()) {
    const free = numbered(stem, (id) => takenIds.some((other) => other.startsWith(id)));
    const id = numbered(free, (each) => used.has(each));
    used.add(id);
    const items = [
      { type: "compare", fact: "vendor", op: "eq", value: vendor },
      {
        type: "compare",
        fact: "feature",
        ...(features.length > 1 ? { op: "in", value: features } : { op: "eq", value: features[0] }),
      },
      ...conditions,
    ];
    const value = ruleSchema.parse({ id, description: describe(theme), when: { type: "allOf", items }, then });
    edits.push({ kind: "rule", id, value });
  }
  return edits;
}

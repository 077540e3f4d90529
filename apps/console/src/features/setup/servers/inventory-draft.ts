import { badDraws, type Edit, type Locale, type Pool, poolLabel, poolSchema, validationWording } from "@usher/engine";
import * as z from "zod";
import { type DraftEdit, draftEdits, type Seen, withProposed } from "../../policy/draft/edits.ts";
import { isSame, mergeDocuments } from "../../policy/draft/merge.ts";
import { messages } from "./messages.ts";
import { poolDraftSchema, readPoolDraft, toPoolDraft } from "./pool-draft.ts";

const poolChangeSchema = z.object({
  /** None for a new pool. */
  seen: z.object({ document: poolSchema, version: z.number() }).optional(),
  draft: poolDraftSchema,
  isRemoved: z.boolean().optional(),
});

/** The unsaved changes, which may be half typed. A stored pool's key is its `vendor:feature`. */
export const inventoryDraftSchema = z.record(z.string(), poolChangeSchema);

export type PoolChange = z.infer<typeof poolChangeSchema>;
export type InventoryDraft = z.infer<typeof inventoryDraftSchema>;

/** A pool as the page shows it. */
export interface PoolEntry extends PoolChange {
  key: string;
  state: "saved" | "changed" | "added" | "removed";
  /** What became of it elsewhere since the change began. Only a `merged` change is on screen. */
  elsewhere?: "merged" | "changed" | "removed";
  /** By dotted path in the pool. */
  errors: ReadonlyMap<string, string>;
  /** What would be saved; none if it is removed or has errors. */
  pool?: Pool;
}

const NO_ERRORS = new Map<string, string>();

export function storedEntry(pool: Pool, version: number): PoolEntry {
  const seen = { document: pool, version };
  return { key: poolLabel(pool), seen, draft: toPoolDraft(pool), state: "saved", errors: NO_ERRORS, pool };
}

function readChange(key: string, change: PoolChange, locale: Locale): PoolEntry {
  if (change.isRemoved) return { ...change, key, state: "removed", errors: NO_ERRORS };
  const checked = readPoolDraft(change.draft, locale);
  if (checked.ok && isSame(checked.value, change.seen?.document)) {
    return { ...change, key, state: "saved", errors: NO_ERRORS, pool: checked.value };
  }
  const entry = { ...change, key, state: change.seen ? "changed" : "added" } as const;
  if (checked.ok) return { ...entry, errors: NO_ERRORS, pool: checked.value };
  return { ...entry, errors: new Map(checked.errors.map(({ path, message }) => [path, message])) };
}

/** Takes in what was saved meanwhile, such as an imported report, wherever the two changes do not touch. */
function changedEntry(key: string, change: PoolChange, stored: Seen<Pool> | undefined, locale: Locale): PoolEntry {
  const entry = readChange(key, change, locale);
  const base = change.seen?.document;
  if (base === undefined || isSame(base, stored?.document)) return entry;
  if (stored === undefined) return { ...entry, elsewhere: "removed" };

  let clashes = entry.pool === undefined;
  const { value } = mergeDocuments({ base, mine: entry.pool ?? base, theirs: stored.document }, () => {
    clashes = true;
    return "mine";
  });
  if (clashes) return { ...entry, elsewhere: "changed" };
  return { ...readChange(key, { seen: stored, draft: toPoolDraft(value as Pool) }, locale), elsewhere: "merged" };
}

/** The pools of the draft's base. */
export function baseEntries(pools: readonly Pool[], revision: number, proposed?: readonly Edit[]): PoolEntry[] {
  const saved = pools.map((document) => [poolLabel(document), { document, version: revision }] as const);
  return Array.from(withProposed("pool", saved, proposed).values(), (seen) => storedEntry(seen.document, seen.version));
}

/** A draw that the draft breaks is an error of the pool that draws, whichever of the two was changed. */
function withDrawErrors(entries: PoolEntry[], locale: Locale): PoolEntry[] {
  const kept = entries.filter(({ state }) => state !== "removed");
  const pools = kept.map(
    ({ pool, draft: { vendor, feature, draws } }) =>
      pool ?? { vendor, feature, draws: draws.map((draw) => ({ ...draw, seats: 1 })) },
  );
  const found = new Map<PoolEntry | undefined, [string, string][]>();
  for (const { index, path, say } of badDraws(pools))
    found.set(kept[index], [...(found.get(kept[index]) ?? []), [path.join("."), say(validationWording[locale])]]);
  return entries.map((entry) => {
    const errors = found.get(entry);
    return errors ? { ...entry, errors: new Map([...errors, ...entry.errors]) } : entry;
  });
}

/** The stored pools with the changes laid over them, then the new ones. */
export function overlayDraft(stored: readonly PoolEntry[], draft: InventoryDraft, locale: Locale): PoolEntry[] {
  const byKey = new Map(stored.map((entry) => [entry.key, entry]));
  for (const [key, change] of Object.entries(draft)) {
    const current = byKey.get(key)?.seen;
    const entry = changedEntry(key, change, current, locale);
    const isSpent = current === undefined && (entry.state === "removed" || entry.state === "saved");
    if (!isSpent) byKey.set(key, entry);
  }

  const uses = new Map<string, number>();
  for (const { pool } of byKey.values()) if (pool) uses.set(poolLabel(pool), (uses.get(poolLabel(pool)) ?? 0) + 1);
  const entries = [...byKey.values()].map((entry) => {
    const label = entry.state !== "saved" && entry.pool && poolLabel(entry.pool);
    if (!label || uses.get(label) === 1) return entry;
    return { ...entry, pool: undefined, errors: new Map([["feature", messages[locale].poolExists(label)]]) };
  });
  return withDrawErrors(entries, locale);
}

/** The edits that would save the entries. Undefined while one of them has errors. */
export function inventoryEdits(entries: readonly PoolEntry[]): DraftEdit[] | undefined {
  if (entries.some(({ errors }) => errors.size > 0)) return undefined;
  const all = entries.flatMap(({ state, seen, pool }) =>
    state === "saved" ? [] : draftEdits("pool", seen, pool ?? null),
  );
  // A name that one pool gives up and another takes is one edit, of the pool that had it.
  const vacated = new Map(all.filter(({ value }) => value === null).map((edit) => [edit.id, edit]));
  const taken = new Set(all.filter(({ value }) => value !== null).map(({ id }) => id));
  return all.flatMap((edit): DraftEdit[] => {
    const before = vacated.get(edit.id);
    if (before && taken.has(edit.id)) return edit === before ? [] : [{ ...before, value: edit.value } as DraftEdit];
    return [taken.has(edit.renamedFrom ?? "") ? { ...edit, renamedFrom: undefined } : edit];
  });
}

/** The draft that these edits stand for, once a conflict has been settled. */
export function draftFromEdits(edits: readonly DraftEdit[]): InventoryDraft {
  const renamed = new Map(edits.map((edit) => [edit.renamedFrom, edit.value]));
  const changes = edits.flatMap(({ id, value, base, version, renamedFrom }): [string, PoolChange][] => {
    const pool = (renamed.get(id) ?? value) as Pool | null;
    const seen = base ? { document: base as Pool, version: version as number } : undefined;
    const shown = pool ?? seen?.document;
    if (renamedFrom !== undefined || shown === undefined) return [];
    return [[seen ? id : `new ${id}`, { seen, draft: toPoolDraft(shown), isRemoved: pool === null }]];
  });
  return Object.fromEntries(changes);
}

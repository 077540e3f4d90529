import { type Locale, type Pool, type PoolName, poolLabel } from "@usher/engine";
import { messages } from "./messages.ts";
import { draftOf, type PoolDraft, poolOf } from "./pool-draft.ts";

/** One pool's unsaved change. Keeping them by pool lets others save other pools meanwhile. */
export interface PoolEdit {
  /** The pool as it was stored when the edit began; none for a new one. */
  base?: Pool;
  draft: PoolDraft;
  isRemoved?: boolean;
}

export type Edits = Readonly<Record<string, PoolEdit>>;

export interface PoolEntry {
  key: string;
  stored?: Pool;
  draft: PoolDraft;
  edit?: PoolEdit;
  state: "saved" | "changed" | "added" | "removed" | "conflict";
  /** By dotted path in the pool. */
  errors: ReadonlyMap<string, string>;
  /** What would be saved; none if it is removed or has errors. */
  pool?: Pool;
}

const NO_ERRORS = new Map<string, string>();

export function poolKey({ vendor, feature }: PoolName): string {
  return JSON.stringify([vendor, feature]);
}

function isSame(one: Pool | undefined, other: Pool | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

const storedEntries = new WeakMap<Pool, PoolEntry>();

function storedEntry(pool: Pool): PoolEntry {
  const entry = storedEntries.get(pool) ?? {
    key: poolKey(pool),
    stored: pool,
    draft: draftOf(pool),
    state: "saved",
    errors: NO_ERRORS,
    pool,
  };
  storedEntries.set(pool, entry);
  return entry;
}

function editedEntry(key: string, stored: Pool | undefined, edit: PoolEdit, locale: Locale): PoolEntry {
  const checked = edit.isRemoved ? undefined : poolOf(edit.draft, locale);
  const pool = checked?.ok ? checked.value : undefined;
  const errors =
    checked?.ok === false ? new Map(checked.errors.map(({ path, message }) => [path, message])) : NO_ERRORS;

  function stateOf(): PoolEntry["state"] {
    if (errors.size === 0 && isSame(pool, stored)) return "saved";
    if (!isSame(edit.base, stored)) return "conflict";
    if (edit.isRemoved) return "removed";
    return stored ? "changed" : "added";
  }
  return { key, stored, draft: edit.draft, edit, state: stateOf(), errors, pool };
}

/** The stored pools with the edits laid over them, then the new ones. */
export function entriesOf(stored: readonly Pool[], edits: Edits, locale: Locale): PoolEntry[] {
  const byKey = new Map(stored.map(storedEntry).map((entry) => [entry.key, entry]));
  for (const [key, edit] of Object.entries(edits)) {
    const pool = byKey.get(key)?.stored;
    const entry = editedEntry(key, pool, edit, locale);
    // An edit that was typed back to where it began has nothing to defend against another's change.
    const isSpent = entry.state === "conflict" && entry.pool !== undefined && isSame(entry.pool, edit.base);
    if (!isSpent && (pool || !edit.isRemoved)) byKey.set(key, entry);
  }

  const uses = new Map<string, number>();
  for (const { pool } of byKey.values()) if (pool) uses.set(poolLabel(pool), (uses.get(poolLabel(pool)) ?? 0) + 1);
  return [...byKey.values()].map((entry) => {
    const label = entry.edit && entry.pool && poolLabel(entry.pool);
    if (!label || uses.get(label) === 1 || entry.state === "saved") return entry;
    return { ...entry, pool: undefined, errors: new Map([["feature", messages[locale].poolExists(label)]]) };
  });
}

/** The edit after one more change. It begins afresh from the stored pool if nothing was unsaved. */
export function editOf({ state, stored, edit, draft }: PoolEntry, change: Partial<PoolEdit>): PoolEdit {
  return { base: state === "saved" ? stored : edit?.base, draft, ...change };
}

export function blocksSaving({ state, errors }: PoolEntry): boolean {
  return state === "conflict" || errors.size > 0;
}

/** A part of a document that differs between two people's versions, and who changed it. */
export interface Difference {
  /** Empty for the whole document. A pool's server is named by its id. */
  path: readonly string[];
  base: unknown;
  mine: unknown;
  theirs: unknown;
  /** `both` changed it without touching, as in adding different names to a list. A `clash` needs a choice. */
  changedBy: Side | "both" | "clash";
}

export type Side = "mine" | "theirs";

interface Merge {
  /** Null where the document ends up deleted. */
  value: unknown;
  differences: Difference[];
}

type Fields = Record<string, unknown>;
type Versions<Value = unknown> = Record<"base" | Side, Value>;

/** Stands for a base that is not known, and so equals nothing. */
export const UNKNOWN_BASE = Symbol("unknown base");

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** Whatever the order of keys. A key that is left out equals one that is undefined. */
export function isSame(a: unknown, b: unknown): boolean {
  if (!isFields(a) || !isFields(b)) return Object.is(a, b);
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  return a === b || Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

function mapVersions<From, To>({ base, mine, theirs }: Versions<From>, read: (version: From) => To): Versions<To> {
  return { base: read(base), mine: read(mine), theirs: read(theirs) };
}

/** Every key of either side, in the order of the side that moved any. Undefined if both did, differently. */
function mergedOrder(keys: Versions<readonly string[]>): string[] | undefined {
  const sets = Object.values(keys).map((each) => new Set(each));
  const { base, mine, theirs } = mapVersions(keys, (each) => each.filter((key) => sets.every((set) => set.has(key))));
  if (isSame(base, mine)) return [...new Set([...keys.theirs, ...keys.mine])];
  return isSame(base, theirs) || isSame(mine, theirs) ? [...new Set([...keys.mine, ...keys.theirs])] : undefined;
}

function mergedValues(values: Versions<readonly string[]>): string[] {
  const { base, mine, theirs } = mapVersions(values, (each) => new Set(each));
  return [...new Set([...theirs, ...mine])].filter(
    (value) => !base.has(value) || (mine.has(value) && theirs.has(value)),
  );
}

/**
 * A three-way merge, field by field. A pool's servers merge one by one, and a list's values as a set. A condition or a
 * list of actions is one field: two halves that were each meant for another whole could make a rule that nobody wrote.
 */
export function mergeDocuments(documents: Versions, choose: (clash: Difference) => Side): Merge {
  const differences: Difference[] = [];

  function mergeServers(servers: Versions<Fields[]>): unknown[] | undefined {
    const byId = mapVersions(servers, (each) => new Map(each.map((server) => [String(server.id), server])));
    return mergedOrder(mapVersions(byId, (each) => [...each.keys()]))?.flatMap(
      (id) =>
        merge(
          mapVersions(byId, (each) => each.get(id)),
          ["servers", id],
        ) ?? [],
    );
  }

  function mergeParts(versions: Versions<Fields>, path: readonly string[]): unknown {
    if (path.length === 1) return path[0] === "servers" ? mergeServers(versions as never) : undefined;
    if (path.length > 2) return undefined;
    const fields = Object.keys({ ...versions.theirs, ...versions.mine }).map((key) => [
      key,
      merge(
        mapVersions(versions, (each) => each[key]),
        [...path, key],
      ),
    ]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }

  function merge(versions: Versions, path: readonly string[]): unknown {
    const { base, mine, theirs } = versions;
    if (isSame(mine, theirs)) return mine;
    const hasParts = [base, mine, theirs].every(isFields);
    const merged = hasParts ? mergeParts(versions as Versions<Fields>, path) : undefined;
    if (merged !== undefined) return merged;

    const onlySide = isSame(base, mine) ? "theirs" : isSame(base, theirs) ? "mine" : undefined;
    const isSet = hasParts && path.join() === "values";
    const difference: Difference = { ...versions, path, changedBy: onlySide ?? (isSet ? "both" : "clash") };
    differences.push(difference);
    if (difference.changedBy === "both") return mergedValues(versions as Versions<string[]>);
    return versions[onlySide ?? choose(difference)];
  }

  return { value: merge(documents, []), differences };
}

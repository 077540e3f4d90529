import {
  type Conditions,
  type Replayed,
  type ReplayOptions,
  type ReplayPolicy,
  type RequestTable,
  replay,
  setupFor,
} from "@usher/simulator";

type Options = Pick<ReplayOptions, "keepUsage" | "keepCheckpoints" | "onProgress">;

/** Goes with its table, when a thread loads another. */
const latest = new WeakMap<RequestTable, { documents: ReplayPolicy; key: string; replayed: Replayed }>();

function isSameList(a: readonly object[], b: readonly object[]): boolean {
  return a.length === b.length && a.every((document, index) => document === b[index]);
}

/** The same object until the policy or the conditions change. After that, only what the change reaches is played again. */
export function savedReplay(
  table: RequestTable,
  documents: ReplayPolicy,
  conditions: Conditions,
  options: Options,
): Replayed {
  const key = JSON.stringify([documents.pools, conditions, options.keepUsage, options.keepCheckpoints]);
  const kept = latest.get(table);
  const sections = ["rules", "reservations", "lists"] as const;
  if (kept?.key === key && sections.every((name) => isSameList(kept.documents[name], documents[name]))) {
    return kept.replayed;
  }
  const replayed = replay(table, setupFor(documents, conditions), { ...options, since: kept?.replayed });
  latest.set(table, { documents, key, replayed });
  return replayed;
}

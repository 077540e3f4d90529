import type { PoolName } from "../model/pool.ts";

type Spellings = Map<string, PoolName[]>;

/** Closest first. Schedulers use the colon for a count, so a name there needs another joint. */
const SPELLINGS: { of(pool: PoolName): string[]; exact: boolean }[] = [
  { of: ({ vendor, feature }) => [`${vendor}:${feature}`], exact: true },
  { of: ({ feature }) => [feature], exact: true },
  { of: ({ feature }) => [feature], exact: false },
  { of: ({ vendor, feature }) => [":", "_", "."].map((joint) => vendor + joint + feature), exact: false },
];

const indexes = new WeakMap<readonly PoolName[], Spellings[]>();

function indexOf(pools: readonly PoolName[]): Spellings[] {
  return SPELLINGS.map(({ of, exact }) => {
    const spellings: Spellings = new Map();
    for (const { vendor, feature } of pools) {
      for (const name of of({ vendor, feature })) {
        const key = exact ? name : name.toLowerCase();
        const named = spellings.get(key) ?? [];
        named.push({ vendor, feature });
        spellings.set(key, named);
      }
    }
    return spellings;
  });
}

/** The pools that a scheduler's name for a licence may mean: none if Usher does not manage it, several if it is ambiguous. */
export function poolsNamed(pools: readonly PoolName[], name: string): PoolName[] {
  const index = indexes.get(pools) ?? indexOf(pools);
  indexes.set(pools, index);
  const found = SPELLINGS.map(({ exact }, rank) => index[rank]?.get(exact ? name : name.toLowerCase()));
  return found.find((named) => named !== undefined) ?? [];
}

import { type Pool, poolLabel } from "@usher/engine";
import { type DraftEdit, draftEdits } from "./edits.ts";

/** The inventory as someone saw it. */
export interface SeenPools {
  revision: number;
  pools: Pool[];
}

/** An edit for each pool that is new or differs. */
export function poolEdits({ revision, pools: seen }: SeenPools, pools: readonly Pool[]): DraftEdit[] {
  const before = new Map(seen.map((pool) => [poolLabel(pool), pool]));
  return pools.flatMap((pool) => {
    const document = before.get(poolLabel(pool));
    if (JSON.stringify(document) === JSON.stringify(pool)) return [];
    return draftEdits("pool", document && { document, version: revision }, pool);
  });
}

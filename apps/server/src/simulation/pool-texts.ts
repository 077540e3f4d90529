import type { Pool } from "@usher/engine";
import { paced } from "../http/pace.ts";

/** Each pool as its own JSON, written in slices: a large inventory at once would hold up admissions. */
export async function stringifyPools(pools: readonly Pool[], prepare = (pool: Pool): Pool => pool): Promise<string[]> {
  const texts: string[] = [];
  for await (const pool of paced(pools)) texts.push(JSON.stringify(prepare(pool)));
  return texts;
}

export function parsePools(texts: readonly string[]): Pool[] {
  return texts.map((text) => JSON.parse(text));
}

import { strictEqual } from "node:assert";
import type { Pool, Rule } from "@usher/engine";
import { cleanUp } from "@usher/server/testing/scratch.ts";
import { type Serving, serveUsher } from "../../cli/src/testing/usher-command.ts";

export { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
export { runUsher, type Serving, USHER_BIN } from "../../cli/src/testing/usher-command.ts";

/** Runs `measure` against the built `usher serve` on an empty store, then stops it and removes every scratch directory. */
export async function withProduct<T>(
  measure: (usher: Serving) => Promise<T>,
  args: string[] = [],
  variables: Record<string, string> = {},
): Promise<T> {
  try {
    return await measure(await serveUsher(args, variables));
  } finally {
    await cleanUp();
  }
}

export async function savePolicy(
  usher: Serving,
  body: { rules: Rule[]; pools: Pool[]; reservations?: [] },
): Promise<void> {
  const saved = await usher.call("PUT", "/policy?override=benchmark", { body, headers: { "If-Match": "*" } });
  strictEqual(saved.status, 200, JSON.stringify(saved.body).slice(-500));
}

export async function reservedSeats(usher: Serving): Promise<number> {
  const stats: { pools: Pool[] } = (await usher.call("GET", "/stats")).body;
  return stats.pools.flatMap((pool) => pool.servers).reduce((sum, { reserved }) => sum + reserved, 0);
}

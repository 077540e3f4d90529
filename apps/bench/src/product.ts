import { strictEqual } from "node:assert";
import { join } from "node:path";
import type { Pool, Rule } from "@usher/engine";
import type { ApiAnswer } from "@usher/server/testing/call-api.ts";
import { cleanUp } from "@usher/server/testing/scratch.ts";
import { type Serving, serveUsher } from "../../cli/src/testing/usher-command.ts";

export { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
export { peakMemoryMb, runUsher, type Serving, USHER_BIN } from "../../cli/src/testing/usher-command.ts";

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

/**
 * As `withProduct`, beside an earlier release: the built checkout in the folder that `USHER_BASELINE` names.
 * Without that, `release` is undefined and the figures stand alone.
 */
export function withRelease<T>(
  measure: (usher: Serving, release: Serving | undefined) => Promise<T>,
  variables: Record<string, string> = {},
): Promise<T> {
  const folder = process.env.USHER_BASELINE;
  if (!folder) console.error("Set USHER_BASELINE to a built checkout of an earlier release to measure beside it.");
  return withProduct(
    async (usher) =>
      measure(usher, folder ? await serveUsher([], variables, join(folder, "dist", "usher.js")) : undefined),
    [],
    variables,
  );
}

/** The body of a call that must succeed. */
export async function ask(usher: Serving, method: string, path: string, body?: unknown): Promise<ApiAnswer["body"]> {
  const answer = await usher.call(method, path, { body });
  if (answer.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body).slice(0, 500)}`);
  return answer.body;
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

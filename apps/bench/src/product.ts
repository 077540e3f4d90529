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

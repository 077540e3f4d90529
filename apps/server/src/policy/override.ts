import type { Locale } from "@usher/engine";
import type { Change } from "./policy-set.ts";
import type { PolicyState } from "./policy-state.ts";
import type { Override } from "./revision.ts";

export async function requireOverride(
  _before: PolicyState,
  _after: PolicyState,
  _changes: readonly Change[],
  _options: { override?: string; locale?: Locale; now: number },
): Promise<Override | undefined> {
  return undefined;
}

import { type Check, checkSchema, type Locale, poolLabel, serverNamer, type Validated, validate } from "@usher/engine";
import type { Answer } from "@usher/server/contract";
import type { SimulatedRequest } from "@usher/simulator";
import type { DryRunRequest } from "../../policy/dry-run/use-dry-run.ts";

function suggestId({ feature, user }: SimulatedRequest, { outcome, server }: Answer): string {
  const ending =
    server === undefined ? (outcome === "PolicyDenied" ? "denied" : "refused") : `on-${serverNamer([server])(server)}`;
  const words = `${feature} ${user} ${ending}`.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words
    .join("-")
    .replace(/^baseline-/, "")
    .slice(0, 64);
}

/** A check that expects what the dry run showed. */
export function checkFromDryRun({ scenario, index, result }: DryRunRequest, locale: Locale): Validated<Check> {
  const requests = scenario.requests.slice(0, index + 1);
  const asked = new Set(requests.map(poolLabel));
  for (const { vendor, draws = [] } of scenario.pools.filter((pool) => asked.has(poolLabel(pool))))
    for (const { feature } of draws) asked.add(poolLabel({ vendor, feature }));
  const { outcome, server } = result;
  const check = {
    id: suggestId(requests[index] as SimulatedRequest, result),
    expect: outcome === "Admitted" ? { outcome, server } : { outcome },
    start: scenario.start,
    timeZone: scenario.timeZone,
    pools: scenario.pools.filter((pool) => asked.has(poolLabel(pool))),
    spent: scenario.spent?.length ? scenario.spent : undefined,
    requests,
  };
  return validate(checkSchema, check, locale);
}

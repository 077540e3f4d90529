import { DAY_MS } from "@usher/engine";
import { findServer } from "../seats/find-server.ts";
import { waitTargetSchema } from "../seats/question.ts";
import { planRenewal } from "../seats/renewal.ts";
import { sizePool } from "../seats/size-pool.ts";
import { toBasis } from "./sites.ts";

const targetOf = (fields) => waitTargetSchema.parse({ percentile: 100, waitMs: 0, ...fields });

export function size(scenario, question = {}) {
  const basis = toBasis(scenario);
  const found = findServer(basis.set.pools, { vendor: "MLM", feature: "MATLAB", ...question }, "en");
  return sizePool(basis, found.value, { ...question, target: targetOf(question.target) }, "en");
}

export const renew = (scenario, target) =>
  planRenewal({ basis: toBasis(scenario), target: targetOf(target), locale: "en" });

/** Polls watched the pool on these days, each a first and one past the last. */
export const watched = (...days) => ({
  hasAllUse: true,
  watched: [{ vendor: "MLM", feature: "MATLAB", periods: days.map((pair) => pair.map((day) => day * DAY_MS)) }],
});

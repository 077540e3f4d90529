import { HOUR_MS, type Pool, type Rule, rulesSchema } from "@usher/engine";
import { ask, type Serving, savePolicy } from "./product.ts";
import { is, SITE, Site } from "./site.ts";
import { makePools, makeRequests, makeRules, START } from "./workloads.ts";

export interface MonthPolicy {
  rules: Rule[];
  pools: Pool[];
}

const FAIR_SHARE = {
  id: "fair-share",
  when: is("vendor", "eq", "acme"),
  then: [{ kind: "Limit", params: { pct: 25, per: "project", borrow: true } }],
};

/**
 * A rule for each hundred requests, and a fair share. Fifty pools have about as many seats as the peak needs, times
 * `seatShare`, on two prepaid servers and a metered one.
 */
export function monthPolicy(requests: number, seatShare = 1): MonthPolicy {
  const pools = makePools({ seats: Math.max(4, Math.round((requests * seatShare) / 2000)) }).map((pool) => ({
    ...pool,
    servers: pool.servers.slice(0, 3).map((server, index) => ({ ...server, costPerSeatHour: index === 2 ? 2 : 0 })),
  }));
  return { rules: [...makeRules("held out", requests / 100), ...rulesSchema.parse([FAIR_SHARE])], pools };
}

/** As CSV: jobs of up to eight hours, which arrive in the daytime. One in `pairEvery` needs two licences. */
export function monthHistory(requests: number, pairEvery = Infinity, days = 28): string {
  const site = new Site(3);
  const instant = (ms: number): string => new Date(Date.parse(START) + ms).toISOString();
  const lines = makeRequests(requests).flatMap(({ vendor, feature, user, clientHost, seats, queue, project }, job) => {
    const start = site.below(days) * 24 * HOUR_MS + site.below(9 * HOUR_MS);
    const end = start + 1000 + site.below(8 * HOUR_MS);
    const other = (Number(/\d+/.exec(feature)) + 1 + (job % (SITE.features - 1))) % SITE.features;
    const features = (job + 1) % pairEvery === 0 ? [feature, `feature${other}`] : [feature];
    return features.map((each) =>
      [instant(start), instant(end), vendor, each, user, clientHost, seats, queue, project, `j${job}`].join(),
    );
  });
  return ["start,end,vendor,feature,user,clientHost,seats,queue,project,job", ...lines.slice(0, requests)].join("\n");
}

/** Saves the policy and stores the history. It gives the workload's id. */
export async function loadMonth(usher: Serving, policy: MonthPolicy, history: string): Promise<string> {
  await savePolicy(usher, policy);
  return (await ask(usher, "POST", "/import/workload?name=History", history)).workloadId;
}

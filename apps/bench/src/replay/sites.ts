import { type Pool, type Rule, rulesSchema, type SeatRequest } from "@usher/engine";
import { makePools, makeRequests, makeRules, SHAPE_NAMES } from "../workloads.ts";

const RULE_COUNT = 1_000;

export interface ReplaySite {
  name: string;
  rules: Rule[];
  pools: Pool[];
  requests(count: number): SeatRequest[];
}

const FEATURES = 200;
/** Shares no factor with the number of features, so that stepping by it visits all of them. */
const STRIDE = 7_919;

/** Each rule has two plain tests, which is where a peer without an index loses least. */
function preferences(): ReplaySite {
  const [model] = makePools({ seats: 25 }) as [Pool];
  const users = makeRequests(RULE_COUNT).map(({ user }) => user);
  const rules = users.map((user, index) => ({
    id: `rule-${index}`,
    when: {
      type: "allOf",
      items: [
        { type: "compare", fact: "feature", op: "eq", value: `feature${index % FEATURES}` },
        { type: "compare", fact: "user", op: "eq", value: user },
      ],
    },
    then: [{ kind: "Prefer", params: { target: model.servers[index % model.servers.length]?.host } }],
  }));
  return {
    name: `${FEATURES} features, all Prefer`,
    rules: rulesSchema.parse(JSON.parse(JSON.stringify(rules))),
    pools: Array.from({ length: FEATURES }, (_, index) => ({ ...model, feature: `feature${index}` })),
    requests: (count) =>
      makeRequests(count).map((request, index) => ({ ...request, feature: `feature${(index * STRIDE) % FEATURES}` })),
  };
}

export function* replaySites(): Generator<ReplaySite> {
  for (const name of SHAPE_NAMES) {
    yield { name, rules: makeRules(name, RULE_COUNT), pools: makePools(), requests: makeRequests };
  }
  yield preferences();
}

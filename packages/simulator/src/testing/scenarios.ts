import { HOUR_MS, poolsSchema, ruleSchema } from "@usher/engine";
import { scenarioSchema } from "../scenario.ts";
import { simulate } from "../simulate.ts";

export const START = "2027-03-01T00:00:00Z";
export const HOUR = HOUR_MS;
const NOTHING_STORED = { rules: [], reservations: [], pools: [], timeZone: "UTC", now: Date.parse(START) };

export const POOLS = poolsSchema.parse([
  {
    vendor: "MLM",
    feature: "MATLAB",
    servers: [
      { host: "prepaid", port: 1, total: 4 },
      { host: "metered", port: 1, total: 4, costPerSeatHour: 2 },
    ],
  },
]);

export const request = (fields = {}) => ({
  vendor: "MLM",
  feature: "MATLAB",
  user: "ana",
  clientHost: "n1",
  ...fields,
});
export const is = (fact, value) => ({ type: "compare", fact, op: "eq", value });

export function rule(id, kind, params = {}, ...items) {
  return ruleSchema.parse({ id, when: { type: "allOf", items }, then: [{ kind, params }] });
}

export function run(scenario, stored = {}) {
  return simulate(scenarioSchema.parse(scenario), { ...NOTHING_STORED, ...stored });
}

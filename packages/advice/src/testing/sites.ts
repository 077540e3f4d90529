import { DAY_MS, EMPTY_POLICY_SET, HOUR_MS, MINUTE_MS } from "@usher/engine";
import { scenarioPolicy, scenarioSchema, simulate, toWorkload } from "@usher/simulator";

export const START = "2027-03-01T00:00:00Z";
export const MINUTE = MINUTE_MS;
export const HOUR = HOUR_MS;
export const DAY = DAY_MS;

/** A pool on lic1, lic2 and so on. A server is its total, or its fields. */
export const pool = (feature, ...servers) => ({
  vendor: "MLM",
  feature,
  servers: servers.map((server, at) => ({
    host: `lic${at + 1}`,
    port: 1,
    ...(typeof server === "number" ? { total: server } : server),
  })),
});

export const metered = (total) => ({ total, costPerSeatHour: 2 });

export const request = (fields = {}) => ({
  vendor: "MLM",
  feature: "MATLAB",
  user: "ana",
  clientHost: "n1",
  durationMs: HOUR,
  ...fields,
});

export const requests = (count, fields = {}) => Array.from({ length: count }, () => request(fields));

export const desktops = (count, fields = {}) =>
  Array.from({ length: count }, (_, at) => request({ outside: true, user: `desk${at}`, ...fields }));

/** The same requests on each of so many days. */
export const daily = (days, list) =>
  Array.from({ length: days }, (_, day) =>
    list.map((each) => ({ ...each, atMs: day * DAY + (each.atMs ?? 0) })),
  ).flat();

export const is = (fact, value) => ({ type: "compare", fact, op: "eq", value });
export const rule = (id, kind, params, ...items) => ({ id, when: { type: "allOf", items }, then: [{ kind, params }] });

export function toBasis(input, checks = []) {
  const { requests, ...settings } = scenarioSchema.parse(input);
  const {
    events,
    maxRetries,
    timeZone = "UTC",
    start = START,
    estimatedDurations = 0,
    missingFacts = [],
    coverage,
  } = settings;
  return {
    workload: toWorkload({ start, requests, estimatedDurations, missingFacts, coverage }),
    set: { ...EMPTY_POLICY_SET, ...scenarioPolicy(settings), checks },
    conditions: { start: Date.parse(start), events, maxRetries, timeZone },
  };
}

export function simulated(input) {
  return simulate(scenarioSchema.parse({ start: START, ...input, waiting: true }), { timeZone: "UTC", now: 0 });
}

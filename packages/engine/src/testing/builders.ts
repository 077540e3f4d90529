import { BY_RESERVATION, BY_USER, NO_POOL, poolSchema, ruleSchema, seatRequestSchema } from "../index.ts";

export const NOON = Date.parse("2027-03-01T12:00:00Z");

export const is = (fact, op, value) => ({ type: "compare", fact, op, value });
export const allOf = (...items) => ({ type: "allOf", items });
export const anyOf = (...items) => ({ type: "anyOf", items });
export const not = (...items) => ({ type: "not", items });

export const deny = (reason?) => ({ kind: "Deny", params: reason ? { reason } : {} });
export const sendTo = (target) => ({ kind: "SendTo", params: { target } });
export const keepOff = (target) => ({ kind: "KeepOff", params: { target } });
export const prefer = (target) => ({ kind: "Prefer", params: { target } });
export const cascade = (...servers) => ({ kind: "Cascade", params: { servers } });
export const roundRobin = () => ({ kind: "RoundRobin", params: {} });
export const wait = (reason?) => ({ kind: "Wait", params: reason ? { reason } : {} });
export const limit = (params) => ({ kind: "Limit", params });
export const throttle = (params) => ({ kind: "Throttle", params });

export const rule = (id, when, then, more = {}) => ruleSchema.parse({ id, when, then: [then].flat(), ...more });

export const request = (more = {}) =>
  seatRequestSchema.parse({ vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "login1", ...more });

/** Servers are lic1:27000, lic2:27000, … with 10 seats each, unless they say otherwise. */
export const pool = (servers, more = {}) =>
  poolSchema.parse({
    vendor: "MLM",
    feature: "MATLAB",
    servers: servers.map((server, index) => ({ host: `lic${index + 1}`, port: 27000, total: 10, ...server })),
    ...more,
  });

export const situationOf = ({ servers }, { userSeatsHeld = 0, charged = {}, underLimit = 0, ...more } = {}) => ({
  ...NO_POOL,
  servers,
  held: {
    count: (scope, name) =>
      scope === BY_USER
        ? userSeatsHeld
        : scope === BY_RESERVATION
          ? (new Map(Object.entries(charged)).get(name) ?? 0)
          : underLimit,
  },
  ...more,
});

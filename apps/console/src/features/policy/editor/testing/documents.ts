import {
  DAYS,
  FACT_NAMES,
  FACTS,
  GROUP_TYPES,
  OPERATORS,
  RESERVATION_FACTS,
  TIME_FACTS,
  takesList,
  takesNamedList,
} from "@usher/engine";
import fc from "fast-check";

export const compare = (fact, op, value?) => ({ type: "compare", fact, op, value });
export const allOf = (...items) => ({ type: "allOf", items });
export const anyOf = (...items) => ({ type: "anyOf", items });
export const not = (...items) => ({ type: "not", items });
export const user = (name) => compare("user", "eq", name);
export const nested = (levels, inner) => (levels === 0 ? inner : allOf(nested(levels - 1, inner)));

export const pool = (feature, ...servers) => ({
  vendor: "MLM",
  feature,
  servers: servers.map((server) => ({
    id: `${server.host}:27000`,
    ...{ port: 27000, total: 10, consumed: 0, reserved: 0, healthy: true, costPerSeatHour: 0 },
    ...server,
  })),
});

const text = fc.oneof(fc.constantFrom("", " a ", "a,b", "007", "１２", "__proto__"), fc.string());
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const target = fc.constantFrom("lic01", "LIC02.example.com:27000", "[::1]:5053");
const instant = (year) =>
  fc.constantFrom("01T00:00:00Z", "02T09:30:15.250+09:00", "03T23:59-03:30").map((rest) => `${year}-03-${rest}`);

function anyValue(fact, op) {
  if (op === "between") return fc.constantFrom(["18:00", "08:00"], ["00:00", "23:59"]);
  if (op === "inNetwork") return fc.constantFrom("10.1.0.0/16", "2001:db8::/32");
  if (takesList(op)) return fc.array(anyValue(fact, "eq"), { minLength: 1, maxLength: 4 });
  return { number, boolean: fc.boolean(), choice: fc.constantFrom(...DAYS) }[FACTS[fact].type] ?? text;
}

function anyValueOrList(fact, op) {
  const lists = takesNamedList(FACTS[fact].type, op) ? [fc.constant({ list: "named" })] : [];
  return fc.oneof(anyValue(fact, op), ...lists);
}

export function anyCondition(facts = FACT_NAMES) {
  const comparison = fc.oneof(
    ...facts.flatMap((fact) =>
      OPERATORS[FACTS[fact].type].map((op) => anyValueOrList(fact, op).map((value) => compare(fact, op, value))),
    ),
  );
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      comparison,
      fc.record({
        type: fc.constantFrom(...GROUP_TYPES),
        items: fc.array(tie("node"), { minLength: 1, maxLength: 3 }),
      }),
    ),
  }));
  return fc.oneof({ arbitrary: node, weight: 8 }, fc.constant(allOf()));
}

const action = (kind, params, requiredKeys?) =>
  fc.record({ kind: fc.constant(kind), params: fc.record(params, { requiredKeys }) });
const step = fc.oneof(
  target,
  fc.record({ target, maxUsagePct: fc.constantFrom(0.5, 80, 100) }),
  fc.record({ target, maxSeats: fc.integer({ min: 1, max: 99 }) }),
);
const anyAction = fc.oneof(
  action("Cascade", { servers: fc.array(step, { minLength: 1, maxLength: 3 }) }),
  action("RoundRobin", {}),
  action("WeightedRoundRobin", {
    servers: fc.tuple(...[0, 2.5].map((weight) => fc.record({ target, weight: fc.constant(weight) }))),
  }),
  action("SendTo", { target }),
  ...["Prefer", "KeepOff"].map((kind) => action(kind, { target: fc.oneof(target, fc.constant("@candidate")) })),
  ...["Deny", "Wait"].map((kind) => action(kind, { reason: text }, [])),
  ...["seats", "pct"].map((unit) =>
    action("Limit", { [unit]: fc.constant(30), per: fc.constantFrom("all", "user"), borrow: fc.boolean() }, [unit]),
  ),
  action("Throttle", { maxPerSecond: fc.integer({ min: 1 }), maxHoldSeconds: fc.constantFrom(0, 0.5, 5) }, []),
);

const shared = {
  id: fc.constant("a"),
  description: text,
  enabled: fc.boolean(),
  effectiveFrom: instant(2026),
  effectiveTo: instant(2027),
};

export const anyRule = fc.record(
  { ...shared, priority: fc.nat(), when: anyCondition(), then: fc.array(anyAction, { minLength: 1, maxLength: 3 }) },
  { requiredKeys: ["id", "when", "then"] },
);

export const anyReservation = fc.record(
  {
    ...shared,
    vendor: fc.constant("MLM"),
    feature: fc.constant("sim"),
    seats: fc.integer({ min: 1 }),
    when: anyCondition(RESERVATION_FACTS),
    during: anyCondition(TIME_FACTS),
  },
  { requiredKeys: ["id", "vendor", "feature", "seats", "when"] },
);

import { poolsSchema, reservationSchema, ruleSchema } from "@usher/engine";
import { scenarioSchema, simulate } from "@usher/simulator";
import { describe, expect, it } from "vitest";
import { guessRequest } from "./guess-request.ts";
import { choicesFromWitness, resolveSetup, toScenario } from "./setup.ts";

const timeZone = "Europe/Berlin";
const NOW = Date.parse("2027-03-24T10:00:00Z");
const pools = poolsSchema.parse([
  { vendor: "MLM", feature: "MATLAB", servers: [{ host: "lic01", port: 1, total: 50 }] },
  { vendor: "ansys", feature: "cfd", servers: [{ host: "lic09", port: 1, total: 50 }] },
]);

const is = (fact, op, value) => ({ type: "compare", fact, op, value });
const group = (type, ...items) => ({ type, items });
const lists = [
  { id: "people", values: ["cy"] },
  { id: "networks", values: ["10.9.0.0/16"] },
];
const tried = (kind, document) => ({ document, edits: [{ kind, id: document.id, value: document }], lists });
const draftRule = (when, fields = {}) =>
  tried("rule", ruleSchema.parse({ id: "draft", when, then: [{ kind: "RoundRobin", params: {} }], ...fields }));

function firstScenario(draft, inventory = pools, choices = {}) {
  const setup = resolveSetup(choices, guessRequest(draft, inventory, NOW, timeZone), inventory, draft, timeZone);
  return toScenario(setup, NOW, "en").value;
}

function answerOf(draft, scenario = firstScenario(draft)) {
  return simulate(scenarioSchema.parse({ ...scenario, lists, edits: draft.edits, explain: [0] }), {});
}

const run = (draft, scenario?) => answerOf(draft, scenario).results;

const traceOfFirstRequest = (draft) => run(draft)[0].trace;

function summaryOfBurst(draft, inventory = pools, choices = {}) {
  return answerOf(draft, firstScenario(draft, inventory, choices)).summary;
}

describe("the dry run's burst", () => {
  const acting = (kind, params, when = group("allOf")) => draftRule(when, { then: [{ kind, params }] });

  it("defers those that live would defer, and lets them ask again", () => {
    const draft = acting("Throttle", { maxPerSecond: 2, maxHoldSeconds: 3 });
    const { results, summary } = answerOf(draft, firstScenario(draft, pools, { count: 12 }));
    expect([results.filter(({ deferrals }) => deferrals).length, summary.jobs.started]).toEqual([4, 12]);
  });

  it("reaches a reservation in a pool of any size", () => {
    const large = [{ ...pools[0], servers: [{ ...pools[0].servers[0], total: 1500 }] }];
    const reservation = reservationSchema.parse({
      id: "r",
      vendor: "MLM",
      feature: "MATLAB",
      seats: 200,
      when: is("project", "eq", "apollo"),
    });
    expect(summaryOfBurst(tried("reservation", reservation), large).jobs.unserved).toBeGreaterThan(0);
  });

  it("is followed by someone else's jobs, which a share lets past those that borrow", () => {
    const results = run(acting("Limit", { pct: 25, per: "project", borrow: true }));
    expect([results[99].waitedMs, results.at(-1).waitedMs]).toEqual([3_600_000, 1_800_000]);
  });

  it.each([
    ["a limit", acting("Limit", { pct: 30 }), 15],
    ["seats left for desktops", acting("Wait", {}, is("poolFreeSeatsAfter", "lt", 5)), 45],
  ])("drains through the queue under %s", (_, draft, mostHeld) => {
    const { jobs, servers } = summaryOfBurst(draft);
    expect([jobs.unserved, servers[0].peakAdded]).toEqual([0, mostHeld]);
    expect(jobs.waited).toBeGreaterThan(0);
  });

  it("brings the pool that a product draws on, and is sized by it", () => {
    const draws = [{ feature: "cfd", seats: 10 }];
    const inventory = poolsSchema.parse([
      { vendor: "ansys", feature: "mesh", draws, servers: [{ host: "lic09", port: 1 }] },
      ...pools,
    ]);
    const { requests, servers } = summaryOfBurst(acting("RoundRobin", {}), inventory);
    expect([requests, servers.map(({ peakAdded }) => peakAdded)]).toEqual([10, [5, 50]]);
  });

  it("starts from what has been spent, until another amount is typed", () => {
    const draft = acting("Deny", {}, is("userSeatHoursThisMonth", "gte", 100));
    const spent = [{ fact: "userSeatHoursThisMonth", vendor: "MLM", feature: "MATLAB", name: "ana", amount: 99.999 }];
    const guess = guessRequest(draft, pools, NOW, timeZone);
    const setupWith = (choices) =>
      resolveSetup(choices, guess, pools, draft, timeZone, { spent: { facts: [], spent } });
    const outcomeWith = (choices) => run(draft, toScenario(setupWith(choices), NOW, "en").value)[0].outcome;
    const [{ key, amount }] = setupWith({}).spent;
    expect([amount, outcomeWith({}), outcomeWith({ spent: { [key]: 100 } })]).toEqual([
      99.99,
      "Admitted",
      "PolicyDenied",
    ]);
  });
});

describe("the dry run's first request", () => {
  it.each([
    ["a feature", is("feature", "eq", "cfd")],
    ["a feature that the inventory lacks", is("feature", "in", ["nastran"])],
    ["a pattern", group("allOf", is("clientHost", "matches", "login*"), is("feature", "matches", "C?D"))],
    [
      "a network and a host",
      group("allOf", is("clientHost", "inNetwork", "10.2.0.0/16"), is("clientHost", "eq", "n7")),
    ],
    ["an IPv6 network", is("clientHost", "inNetwork", "2001:db8::/32")],
    ["anyone but the usual user", group("not", is("user", "in", ["ana", "bo"]))],
    ["alternatives", group("anyOf", is("queue", "eq", "long"), is("project", "eq", "apollo"))],
    [
      "a named list",
      group("allOf", is("user", "in", { list: "people" }), is("clientHost", "inNetwork", { list: "networks" })),
    ],
    ["groups", is("userGroups", "containsAny", ["cae", "eda"])],
    ["a range of seats", group("allOf", is("seatsRequested", "gt", 4), is("seatsRequested", "lte", 8))],
    [
      "a night on which the clocks change",
      group("allOf", is("dayOfWeek", "eq", "Sun"), is("timeOfDay", "between", ["22:00", "06:00"])),
    ],
    ["outside office hours", group("not", is("timeOfDay", "between", ["08:00", "18:00"]))],
  ])("matches a draft about %s", (_, when) => {
    expect(traceOfFirstRequest(draftRule(when)).rules[0].status).toBe("matched");
  });

  it.each([{ effectiveFrom: "2030-01-01T00:00:00Z" }, { effectiveTo: "2020-01-01T00:00:00Z" }])(
    "falls within the effective window %j",
    (window) => {
      expect(traceOfFirstRequest(draftRule(group("allOf"), window)).rules[0].status).toBe("matched");
    },
  );

  it("comes from outside a reservation while it is active, in a burst that reaches the held seats", () => {
    const reservation = reservationSchema.parse({
      id: "draft",
      vendor: "ansys",
      feature: "cfd",
      seats: 2,
      when: is("project", "eq", "apollo"),
      during: is("dayOfWeek", "eq", "Sat"),
    });
    expect(traceOfFirstRequest(tried("reservation", reservation)).reservations[0].status).toBe("notMatched");
    expect(firstScenario(tried("reservation", reservation)).requests).toHaveLength(50);
    const forTheRest = { ...reservation, when: group("not", is("userGroups", "containsAny", ["students"])) };
    expect(firstScenario(tried("reservation", forTheRest)).requests[0].groups).toEqual(["students"]);
  });

  it("is on the pool that has the draft's target", () => {
    const draft = draftRule(group("allOf"), { then: [{ kind: "Prefer", params: { target: "LIC09" } }] });
    expect(firstScenario(draft).requests[0].feature).toBe("cfd");
  });

  it("comes in a burst that passes a cap on the user's seats", () => {
    const { requests } = firstScenario(draftRule(is("userSeats", "gt", 120)));
    expect(requests.length * requests[0].seats).toBeGreaterThan(120);
  });

  it("runs on made-up servers, the draft's first, when the inventory is empty", () => {
    const draft = draftRule(group("allOf"), {
      then: [{ kind: "Cascade", params: { servers: ["lic02.example.com:5053", "spare"] } }],
    });
    expect(firstScenario(draft, []).pools[0].servers.map(({ id }) => id)).toEqual([
      "lic02.example.com:5053",
      "spare:27000",
      "lic01:27000",
    ]);
  });

  it("gives way to a witness, whose earlier requests, times and time zone are kept", () => {
    const request = { vendor: "MLM", feature: "MATLAB", user: "eve", clientHost: "n1" };
    const witness = {
      start: "2027-05-01T00:00:00.000Z",
      timeZone: "Asia/Tokyo",
      pools: [pools[0]],
      requests: [
        { ...request, atMs: 0, seats: 7 },
        { ...request, atMs: 5000 },
      ],
    };
    expect(firstScenario(draftRule(is("queue", "eq", "long")), [], choicesFromWitness(witness))).toMatchObject(witness);
  });
});

import { MINUTE_MS, poolsSchema, reservationSchema, ruleSchema } from "@usher/engine";
import fc from "fast-check";
import { expect, it } from "vitest";
import { START, save } from "../simulation/testing/site.ts";
import { startTestServer } from "../testing/test-server.ts";
import { addWorkload } from "./testing/workload.ts";

const is = (fact, op, value) => ({ type: "compare", fact, op, value });
const all = (...items) => ({ type: "allOf", items });
const always = () => true;
const ofUser = (name) => [is("user", "eq", name), ({ user }) => user === name];
const asksFor = (name) => (request) => request.feature === name || (request.feature === "suite" && name === "a");

/** Each with the requests that it matches, said without the engine. */
const RULES = [
  [all(), always, "Limit", { seats: 3, per: "user" }],
  [all(), always, "Limit", { pct: 40, per: "project", borrow: true }],
  [is("feature", "eq", "a"), asksFor("a"), "Limit", { seats: 2, per: "user" }],
  [is("feature", "eq", "c"), asksFor("c"), "Prefer", { target: "lic2" }],
  [is("poolFreeSeatsAfter", "lt", 1), always, "Wait"],
  [is("minutesWaited", "lt", 7), always, "KeepOff", { target: "lic2" }],
  [...ofUser("rare"), "Deny"],
  [...ofUser("bo"), "Deny", {}, true],
  [...ofUser("rare"), "Limit", { seats: 1 }, true],
  [is("user", "in", { list: "team" }), ({ user }) => user === "ana" || user === "rare", "Limit", { seats: 2 }],
  [all(is("project", "eq", "x"), is("timeOfDay", "between", ["01:00", "02:00"])), (r) => r.project === "x", "Wait"],
  [is("projectCostThisMonth", "gte", 5), always, "KeepOff", { target: "lic2" }],
  [is("userSeatHoursThisMonth", "gte", 4), always, "Deny"],
].map(([when, matches, kind, params = {}, desktops], index) => ({
  kind: "rule",
  matches,
  value: ruleSchema.parse({ id: `r${index}`, when, then: [{ kind, params }], desktops }),
}));
const RESERVATION = {
  kind: "reservation",
  matches: (request) => asksFor("a")(request) && request.user === "bo",
  value: reservationSchema.parse({ id: "held", vendor: "v", feature: "a", seats: 2, when: is("user", "eq", "bo") }),
};
const DOCUMENTS = [...RULES, RESERVATION];

const poolOf = (feature, total = 5, costPerSeatHour = 2) => ({
  vendor: "v",
  feature,
  draws: feature === "suite" ? [{ feature: "a", seats: 1 }] : undefined,
  servers: [
    { host: "lic1", port: 1, total },
    { host: "lic2", port: 1, total: 3, costPerSeatHour },
  ],
});
const POOLS = poolsSchema.parse(["a", "b", "c", "suite"].map((feature) => poolOf(feature)));

const pick = (...values) => fc.constantFrom(...values);
const job = fc.record({
  gapMs: pick(0, 400, MINUTE_MS, 90_000, 3 * MINUTE_MS),
  features: pick(["a"], ["a"], ["b"], ["c"], ["c"], ["a", "b"], ["suite"], ["suite", "c"]),
  user: fc.oneof({ arbitrary: pick("ana", "bo", "chen", "dee"), weight: 40 }, pick("rare")),
  project: pick("x", "y"),
  seats: pick(1, 1, 2, 3),
  durationMs: pick(2 * MINUTE_MS, 5 * MINUTE_MS, 13 * MINUTE_MS),
  giveUpMs: pick(undefined, undefined, 4 * MINUTE_MS),
  outside: pick(false, false, false, false, true),
});

function requestsOf(seed) {
  let atMs = 0;
  return fc.sample(job, { seed, numRuns: 300, unbiased: true }).flatMap(({ gapMs, features, ...fields }, index) => {
    atMs += gapMs;
    const asked = fields.outside ? features.slice(0, 1) : features;
    return asked.map((feature) => ({ ...fields, vendor: "v", feature, clientHost: "n1", atMs, job: `j${index}` }));
  });
}

const draft = fc.record({
  toggled: fc.subarray(DOCUMENTS, { minLength: 1, maxLength: 2 }),
  pool: pick(undefined, undefined, undefined, undefined, poolOf("c", 3), poolOf("a", 5, 7)),
});

function expectedEffect(requests, toggled, before, after) {
  const count = (test) =>
    new Set(requests.filter((each, row) => !each.outside && test(row)).map(({ job }) => job)).size;
  const start = (side, row) => (side.results[row].outcome === "Admitted" ? side.results[row].startMs : Number.NaN);
  const figuresIn = (side, pool) => side.summary.pools.find(({ feature }) => feature === pool).figures;
  const seated = (side, row) => start(side, row) === requests[row].atMs;
  return {
    matched: count((row) => toggled.some(({ matches }) => matches(requests[row]))),
    later: count((row) => start(after, row) > start(before, row)),
    sooner: count((row) => start(after, row) < start(before, row)),
    refused: count((row) => start(before, row) >= 0 && Number.isNaN(start(after, row))),
    lostSeat: requests.filter(({ outside }, row) => outside && seated(before, row) && !seated(after, row)).length,
    before: before.summary.figures,
    after: after.summary.figures,
    pools: POOLS.map(({ vendor, feature }) => ({
      vendor,
      feature,
      before: figuresIn(before, feature),
      after: figuresIn(after, feature),
    })).filter((pool) => JSON.stringify(pool.before) !== JSON.stringify(pool.after)),
  };
}

it("POST /effect gives what two whole replays give, draft after draft", { timeout: 240_000 }, async () => {
  const server = await startTestServer({ timeZone: "UTC" });
  async function post(path, body) {
    const answer = await server.call("POST", path, { body });
    expect(answer.status, JSON.stringify(answer.body)).toBe(200);
    return answer.body;
  }
  const seen = { later: 0, sooner: 0, refused: 0, lostSeat: 0 };
  const policies = fc.record({
    saved: fc.subarray(DOCUMENTS, { maxLength: 3 }),
    drafts: fc.array(draft, { minLength: 3, maxLength: 3 }),
  });

  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.tuple(policies, policies), async (seed, revisions) => {
      const requests = requestsOf(seed);
      const workloadId = await addWorkload(server, requests);
      const replay = (edits) => post("/simulate", { start: START, requests, edits, waiting: true, startEmpty: true });
      for (const { saved, drafts } of revisions) {
        const ofKind = (wanted) => saved.filter(({ kind }) => kind === wanted).map(({ value }) => value);
        const lists = [{ id: "team", values: ["ana", "rare"] }];
        await save(server, { pools: POOLS, lists, rules: ofKind("rule"), reservations: ofKind("reservation") });
        const before = await replay([]);
        for (const { toggled, pool } of drafts) {
          const edits = toggled.map((each) => ({
            kind: each.kind,
            id: each.value.id,
            value: saved.includes(each) ? null : each.value,
          }));
          if (pool) edits.push({ kind: "pool", id: `v:${pool.feature}`, value: pool });
          const expected = expectedEffect(requests, toggled, before, await replay(edits));
          const effect = await post("/effect", { edits, workloadId });
          const pools = effect.pools.toSorted((a, b) => a.feature.localeCompare(b.feature));
          expect({ ...effect, pools, lostSeat: effect.desktops.lostSeat }).toMatchObject(expected);
          for (const name of Object.keys(seen)) if (expected[name] > 0) seen[name]++;
        }
      }
    }),
    { seed: 22, numRuns: 15, endOnFailure: true },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});

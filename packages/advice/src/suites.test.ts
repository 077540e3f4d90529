import { describe, expect, it } from "vitest";
import { suggestRules } from "./rules/suggest-rules.ts";
import { findServer } from "./seats/find-server.ts";
import { renewalCsv, renewalNotes } from "./seats/renewal-csv.ts";
import { renew, size } from "./testing/advise.ts";
import {
  daily,
  desktops,
  HOUR,
  is,
  metered,
  pool,
  request,
  requests,
  rule,
  simulated,
  toBasis,
} from "./testing/sites.ts";

const priced = (total, pricePerSeatYear) => ({ total, pricePerSeatYear });
const product = (feature, draws, ...servers) => ({
  ...pool(feature, ...(servers.length > 0 ? servers : [{}])),
  draws: Object.entries(draws).map(([drawn, seats]) => ({ feature: drawn, seats })),
});
const suggest = async (scenario) => (await suggestRules(toBasis(scenario), () => () => true, "en")).suggestions;

describe("tokens", () => {
  // Two solvers of 10 tokens and three meshers of 4 run together: 32 tokens.
  const meshers = desktops(3, { feature: "mesh" });
  const solvers = requests(2, { feature: "solve" });
  const day = [...meshers, ...desktops(3, { feature: "units", seats: 4 }), ...solvers];
  const products = [product("solve", { units: 10 }), product("mesh", { units: 4 })];
  const site = { pools: [pool("units", priced(50, 100)), ...products], requests: daily(30, day) };

  it("are sized from the demand of all their products", async () => {
    expect(size(site, { feature: "units" })).toMatchObject({ today: 50, seats: 32 });
    expect(await renew(site)).toMatchObject({
      pools: [{ feature: "units", seats: 32, peak: 32, users: 4, saving: 1800, trust: { level: "good" } }],
      products: [{ feature: "solve" }, { feature: "mesh" }],
      unasked: [],
      total: { saving: 1800, leftOut: [] },
    });
  });

  it("leave a product unsized, and say where its seats come from", async () => {
    expect(findServer(toBasis(site).set.pools, { vendor: "MLM", feature: "solve" }, "en").errors).toMatchObject([
      { path: "feature", message: expect.stringContaining("Each seat takes 10 of units") },
    ]);
    expect(renewalCsv(await renew(site), "en")).toMatch(/^MLM:mesh,+Each seat takes 4 of units,/m);
  });

  it("are kept for a product's desktops that the history lacks", async () => {
    const coverage = { hasAllUse: false, unwatched: [{ vendor: "MLM", feature: "solve", outsideSeats: 1 }] };
    expect((await renew({ ...site, coverage })).pools).toMatchObject([{ seats: 42, trust: { level: "rough" } }]);
  });

  it("are kept for desktops whose checkouts show the product alone", async () => {
    const { pools } = await renew({ ...site, requests: daily(30, [...meshers, ...solvers]) });
    expect(pools).toMatchObject([{ seats: 32, reason: expect.stringContaining("keeps 12 seats for desktops") }]);
  });

  it("stay reserved for owners who ask through a product", async () => {
    const when = { type: "allOf", items: [is("user", "bo")] };
    const reserving = (seats) => ({
      pools: [pool("units", 40), products[0]],
      reservations: [{ id: "bo", vendor: "MLM", feature: "units", seats, when }],
      requests: daily(6, [request({ feature: "solve", user: "bo" }), ...requests(3, { feature: "solve" })]),
    });
    expect(await suggest(reserving(30))).toMatchObject([{ edits: [{ value: { enabled: true, seats: 10 } }] }]);
  });

  it("are taken from the prepaid server first, by a rule on the product", async () => {
    const scenario = {
      pools: [pool("units", metered(100), 40), product("solve", { units: 10 }, {}, {})],
      requests: daily(6, requests(4, { feature: "solve" })),
    };
    const [{ edits, before, after }] = await suggest(scenario);
    expect(edits).toMatchObject([{ value: { when: { items: [{}, { value: "solve" }] } } }]);
    expect(before.cost).toBe(simulated(scenario).summary.figures.cost);
    expect(after.cost).toBe(0);
  });
});

describe("a suite", () => {
  const components = ["cad", "cam", "cae"].map((feature) => product(feature, { suite: 1 }, priced(5, 1000)));
  const pools = [pool("suite", priced(5, 1000)), ...components];

  it("has its seats, price and saving counted once", async () => {
    const day = [...requests(2, { feature: "cad" }), request({ feature: "cam" })];
    expect(await renew({ pools, requests: daily(30, day) })).toMatchObject({
      pools: [{ feature: "suite", today: 5, seats: 3, saving: 2000 }],
      unasked: [],
      total: { saving: 2000, leftOut: [expect.stringContaining("MLM:cad, MLM:cam, MLM:cae")] },
    });
  });

  it("names the component whose own count is in the way", () => {
    const advice = size({ pools, requests: daily(30, requests(6, { feature: "cad" })) }, { feature: "suite" });
    expect(advice).toMatchObject({ seats: null, reason: expect.stringContaining("own counts (MLM:cad)") });
  });
});

describe("tied pools", () => {
  it("are sized under a budget that spans them", async () => {
    // Simulink's first day spends the budget, so MATLAB is only ever asked for that day's two seats.
    const spent = { type: "compare", fact: "projectCostThisMonth", op: "gt", value: 1 };
    const scenario = {
      pools: [pool("MATLAB", 9), pool("Simulink", metered(5))],
      rules: [rule("budget", "Deny", {}, spent)],
      requests: [...requests(2), request({ feature: "Simulink" }), ...daily(20, requests(5, { atMs: 3 * HOUR }))].map(
        (each) => ({ ...each, project: "wing" }),
      ),
    };
    expect(size(scenario).seats).toBe(2);
    expect((await renew(scenario)).pools.find(({ feature }) => feature === "MATLAB").seats).toBe(2);
  });

  // With one MATLAB seat, the job of both licences runs an hour later, when a desktop wants Simulink.
  const both = ["MATLAB", "Simulink"].map((feature) => request({ feature, job: "both", atMs: 1 }));
  const day = [request(), ...both, ...desktops(1, { feature: "Simulink", atMs: 1.5 * HOUR })];
  const named = daily(30, day).map((each, at) => (each.job ? { ...each, job: `job${at >> 2}` } : each));

  it("say whose desktops lose a seat by a cut elsewhere", async () => {
    const scenario = { pools: [pool("MATLAB", 2), pool("Simulink", 1)], requests: named };
    const harms = [{ feature: "Simulink", lostSeat: 30 }];
    expect(size(scenario, { target: { waitMs: HOUR } })).toMatchObject({ seats: 1, harms });
    const row = (await renew(scenario, { waitMs: HOUR })).pools.find(({ feature }) => feature === "MATLAB");
    expect(renewalNotes(row, "en")).toContain(
      "Worse than today: in MLM:Simulink, 30 more desktop checkouts would find no seat.",
    );
    expect(
      simulated({ ...scenario, pools: [pool("MATLAB", 1), pool("Simulink", 1)] }).summary.outside.foundNoSeat,
    ).toBe(30);
  });

  it("warn where two cuts are each safe alone and not together", async () => {
    const { pools, total } = await renew(
      { pools: [pool("MATLAB", 2), pool("Simulink", 2)], requests: named },
      { waitMs: HOUR },
    );
    expect(pools).toMatchObject([
      { seats: 1, harms: [] },
      { seats: 1, harms: [] },
    ]);
    expect(total.cautions).toEqual([expect.stringMatching(/missed in MLM:Simulink.*30 more desktop checkouts/)]);
  });
});

it("a suggestion warns of desktops that the history lacks", async () => {
  const [{ cautions }] = await suggest({
    pools: [pool("MATLAB", 4, metered(10))],
    requests: daily(6, requests(4)),
    coverage: { hasAllUse: false, unwatched: [{ vendor: "MLM", feature: "MATLAB", outsideSeats: 2 }] },
  });
  expect(cautions).toEqual([expect.stringContaining("lacks the desktops that use MLM:MATLAB")]);
});

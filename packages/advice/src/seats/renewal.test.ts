import { describe, expect, it } from "vitest";
import { renew, watched } from "../testing/advise.ts";
import { daily, desktops, HOUR, metered, pool, request, requests, rule, simulated } from "../testing/sites.ts";
import { renewalCsv } from "./renewal-csv.ts";

const priced = (total, pricePerSeatYear) => ({ total, pricePerSeatYear });

describe("the renewal table", () => {
  const expiries = [{ date: "2029-01-01" }, { date: "2028-06-30", seats: 5 }];
  const day = [
    ...requests(8, { feature: "=spare" }),
    ...desktops(2, { feature: "=spare" }),
    ...requests(10, { feature: "short" }),
  ];
  const scenario = {
    pools: [
      pool("=spare", { ...priced(30, 100), expiries }),
      pool("idle", 7),
      pool("rare", priced(1, 100)),
      pool("short", metered(2), 3),
    ],
    requests: [...daily(7, day), ...requests(9, { feature: "rare" })],
  };

  it("goes from shortage to surplus, and sets apart the pools with little or no demand", async () => {
    const { pools, unasked } = await renew(scenario);
    expect(pools).toMatchObject([
      { feature: "short", verdict: "short", today: 3, seats: 8, surplus: -5, waitMs: HOUR, hoursFull: 14 },
      {
        feature: "=spare",
        verdict: "spare",
        seats: 10,
        peak: 10,
        hoursFull: 0,
        users: 3,
        saving: 2000,
        expiries: [{ date: "2028-06-30", seats: 5 }, { date: "2029-01-01" }],
      },
      { feature: "rare", verdict: "tooLittle", saving: null },
    ]);
    expect(unasked).toMatchObject([{ feature: "idle", today: 7 }]);
  });

  it("has the Simulator's figures for each pool", async () => {
    const simulatedPools = simulated(scenario).summary.pools;
    for (const { feature, figures, jobs, outside } of (await renew(scenario)).pools) {
      expect(simulatedPools.find((each) => each.feature === feature)).toMatchObject({ figures, jobs, outside });
    }
  });

  it("names what its total leaves out", async () => {
    expect((await renew(scenario)).total).toEqual({
      saving: 2000,
      cautions: [],
      leftOut: [/yearly price: MLM:short\.$/, /too little.*MLM:rare\.$/, /MLM:idle\.$/].map((text) =>
        expect.stringMatching(text),
      ),
    });
  });

  it("is exported with no advice that has too little behind it", async () => {
    const lines = renewalCsv(await renew(scenario), "en")
      .trim()
      .split("\r\n");
    expect(lines[2]).toMatch(/^MLM:=spare,30,10,0,3,56,0,0,0,14,0,2028-06-30,100,10,0,2000,20 to spare,rough,7,/);
    expect(lines[3]).toContain(",100,,,,Too little to go on,");
    expect(lines.at(-1)).toMatch(/^Total,+2000,/);
  });

  it("covers all of a pool's prepaid servers", async () => {
    const surplus = async (list, rules = []) =>
      (await renew({ pools: [pool("MATLAB", 2, 40)], rules, requests: daily(20, list) })).pools[0];
    expect(await surplus(requests(4))).toMatchObject({ today: 42, seats: 4, surplus: 38 });
    expect((await surplus([request({ seats: 4 })])).surplus).toBe(38);
    expect((await surplus(requests(2), [rule("small", "SendTo", { target: "lic1" })])).servers).toMatchObject([
      { seats: 2 },
      { seats: 0 },
    ]);
  });

  it("cancels the dearest seats first", async () => {
    const pools = [pool("MATLAB", priced(5, 100), priced(20, 300))];
    expect((await renew({ pools, requests: daily(20, requests(8)) })).pools).toMatchObject([
      { servers: [{ seats: 5 }, { seats: 3 }], saving: 17 * 300 },
    ]);
  });

  it("gives up no priced seat whose metered stand-in would cost more, and owns none of a metered server", async () => {
    const list = daily(5, [...requests(4, { durationMs: 10 * HOUR }), ...requests(6, { atMs: HOUR })]);
    const row = async (...servers) =>
      (
        await renew({
          pools: [pool("MATLAB", ...servers)],
          rules: [rule("own", "Prefer", { target: "lic1" })],
          requests: list,
        })
      ).pools[0];
    expect(await row(priced(20, 1000), metered(50))).toMatchObject({
      seats: 4,
      addedMeteredPerYear: 3120,
      saving: 12_880,
    });
    expect(await row(20, metered(50))).toMatchObject({ seats: 0, verdict: "replaceable", saving: null });
    expect(await row({ ...metered(50), pricePerSeatYear: 1000 })).toMatchObject({
      today: 0,
      verdict: "allMetered",
      saving: 0,
    });
  });

  it("advises on a pool that polls watched stand idle", async () => {
    expect(
      await renew({ pools: [pool("MATLAB", priced(3, 10))], requests: [], coverage: watched([0, 60]) }),
    ).toMatchObject({
      pools: [{ seats: 0, peak: 0, saving: 30, trust: { level: "rough", days: 60 } }],
    });
  });
});

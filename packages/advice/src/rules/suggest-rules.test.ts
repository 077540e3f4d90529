import { checkSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import {
  DAY,
  daily,
  desktops,
  HOUR,
  is,
  MINUTE,
  metered,
  pool,
  request,
  requests,
  rule,
  START,
  simulated,
  toBasis,
} from "../testing/sites.ts";
import { suggestRules } from "./suggest-rules.ts";

const suggest = async (scenario, checks = [], judge = () => () => true) =>
  (await suggestRules(toBasis(scenario, checks), judge, "en")).suggestions;
const titles = async (scenario) => (await suggest(scenario)).map(({ title }) => title);

describe("suggestions", () => {
  // The fifth job would find a prepaid seat after ten minutes.
  const day = [...requests(4), request({ user: "bo", atMs: 50 * MINUTE })];
  const spilling = { pools: [pool("MATLAB", 4, metered(10))], requests: daily(6, day) };

  it("fill prepaid servers first, then offer a cheaper way that waits, and say who does", async () => {
    const [first, ...others] = await suggest(spilling);
    expect(first).toMatchObject({ title: "Fill prepaid servers first", after: { cost: 12, meanWaitMs: 0 } });
    expect(first.sentences).toEqual([expect.stringMatching(/MATLAB.*lic1.*lic2/)]);
    expect(others).toMatchObject([
      {
        title: "Fill prepaid servers first; use metered seats only after 15 minutes of waiting",
        after: { cost: 0, maxWaitMs: 10 * MINUTE },
        users: { gainers: [], losers: [{ name: "bo", draftMeanWaitMs: 10 * MINUTE }] },
      },
    ]);
  });

  it("name the pool that gets worse, and warn that callers which do not wait lose the metered seats", async () => {
    const [first, later] = await suggest(spilling);
    expect(first).toMatchObject({ worsePools: [], cautions: [] });
    expect(later.worsePools).toMatchObject([
      { feature: "MATLAB", before: { p95WaitMs: 0 }, after: { p95WaitMs: 10 * MINUTE } },
    ]);
    expect(later.cautions).toEqual([expect.stringContaining("does not wait")]);
  });

  it("are each sent ahead, the first before the search is half done", async () => {
    const found = [];
    let progress = 0;
    const { suggestions } = await suggestRules(
      toBasis({ ...spilling, requests: daily(12, day) }),
      () => () => true,
      "en",
      {
        onProgress: (share) => (progress = share),
        onFound: (suggestion) => found.push({ suggestion, progress }),
      },
    );
    expect(found.map(({ suggestion }) => suggestion)).toEqual(suggestions);
    expect(found[0].progress).toBeLessThan(0.5);
  });

  it("take no seat from a desktop", async () => {
    // A job that is put off for ten minutes still runs when the desktops want every seat.
    const rush = desktops(14, { atMs: 115 * MINUTE });
    const scenario = { ...spilling, requests: daily(6, [...day, ...rush]) };
    const { suggestions } = await suggestRules(toBasis(scenario), () => () => true, "en");
    expect(suggestions.length).toBeGreaterThan(0);
    for (const { edits } of suggestions) expect(simulated({ ...scenario, edits }).summary.outside.foundNoSeat).toBe(0);
    expect(simulated({ ...scenario, edits: (await suggest(spilling))[1].edits }).summary.outside.foundNoSeat).toBe(6);
  });

  it("are none where nothing helps", async () => {
    expect(await suggest({ pools: [pool("MATLAB", 2)], requests: daily(6, requests(9)) })).toEqual([]);
    expect(await suggest({ pools: [pool("MATLAB", 2)], requests: [] })).toEqual([]);
    expect(await suggest({ pools: [], requests: requests(3) })).toEqual([]);
  });

  it("give pools that need the same rule one rule, under an id that is free", async () => {
    const features = ["MATLAB", "Simulink", "quiet"];
    const [{ edits }] = await suggest({
      pools: features.map((feature) => pool(feature, 4, metered(10))),
      rules: [rule("prepaid-first", "Deny", {}, is("user", "eve"))],
      requests: daily(6, [...requests(4), ...requests(4, { feature: "Simulink" }), request({ feature: "quiet" })]),
    });
    expect(edits).toMatchObject([
      { id: "prepaid-first-2", value: { when: { items: [{}, { value: ["MATLAB", "Simulink"] }] } } },
    ]);
  });

  it("work beside a cascade that the site has already", async () => {
    const rules = [{ ...rule("wrong-way", "Cascade", { servers: ["lic2", "lic1"] }), priority: 1 }];
    expect((await suggest({ ...spilling, rules }))[0].after.cost).toBe(12);
  });

  it("never make a job wait until it gives up", async () => {
    const impatient = spilling.requests.map((each) => ({ ...each, giveUpMs: MINUTE }));
    expect(await titles({ ...spilling, requests: impatient })).toEqual(["Fill prepaid servers first"]);
  });

  it("break no check that passes today", async () => {
    const check = checkSchema.parse({
      id: "c",
      start: START,
      pools: [],
      requests: [request()],
      expect: { outcome: "Admitted" },
    });
    const judge =
      ({ rules }) =>
      () =>
        rules.every(({ then }) => then[0].kind !== "KeepOff");
    expect((await suggest(spilling, [check], judge)).map(({ title }) => title)).toEqual(["Fill prepaid servers first"]);
  });

  const flood = (own, others) => [
    ...requests(40, { durationMs: own }),
    ...["bo", "chen", "dara"].flatMap((user) => requests(4, { user, atMs: MINUTE, durationMs: others })),
  ];

  it("share a pool that one user floods", async () => {
    const [{ edits, users, before, after }] = await suggest({
      pools: [pool("MATLAB", 4)],
      requests: daily(6, flood(HOUR, 5 * MINUTE)),
    });
    expect(edits[0].value.then).toMatchObject([{ kind: "Limit", params: { per: "user", borrow: true } }]);
    expect(after.meanWaitMs).toBeLessThan(before.meanWaitMs * 0.8);
    expect(users.gainers.map(({ name }) => name).sort()).toEqual(["bo", "chen", "dara"]);
    expect(users.losers).toMatchObject([{ name: "ana" }]);
  });

  it("leave out a rule that fits one week and harms the next", async () => {
    const second = daily(7, flood(MINUTE, 15 * MINUTE)).map((each) => ({ ...each, atMs: each.atMs + 7 * DAY }));
    const scenario = { pools: [pool("MATLAB", 5)], requests: [...daily(7, flood(HOUR, 5 * MINUTE)), ...second] };
    const share = rule("share", "Limit", { pct: 20, per: "user", borrow: true });
    const meanWait = (rules) => simulated({ ...scenario, rules }).summary.figures.meanWaitMs;
    expect(meanWait([share])).toBeLessThan(meanWait([]) * 0.9);
    expect(await suggest(scenario)).toEqual([]);
  });

  describe("for a reservation", () => {
    const reservations = [
      {
        id: "apollo",
        vendor: "MLM",
        feature: "MATLAB",
        seats: 8,
        when: { type: "allOf", items: [is("project", "apollo")] },
      },
    ];
    const site = (owners) => ({
      pools: [pool("MATLAB", 10)],
      reservations,
      requests: daily(6, [...requests(8), ...requests(owners, { project: "apollo", atMs: MINUTE })]),
    });

    it("shrink it to what its owners used, so that they lose nothing", async () => {
      expect(await suggest(site(2))).toMatchObject([
        { edits: [{ kind: "reservation", value: { seats: 2 } }], after: { maxWaitMs: 0 } },
      ]);
    });

    it("leave it alone if it was full, or if the history cannot tell its owners", async () => {
      expect(await suggest(site(8))).toEqual([]);
      expect(await suggest(site(0))).toMatchObject([{ edits: [{ value: { enabled: false } }] }]);
      expect(await suggest({ ...site(0), missingFacts: ["project"] })).toEqual([]);
      const unwatched = [{ vendor: "MLM", feature: "MATLAB", outsideSeats: 3 }];
      expect(await suggest({ ...site(0), coverage: { hasAllUse: false, unwatched } })).toEqual([]);
    });
  });

  it("pack small jobs together where a large one finds no server with room", async () => {
    const jobs = [...requests(4), request({ seats: 4, atMs: MINUTE })];
    expect(await suggest({ pools: [pool("MATLAB", 4, 4)], requests: daily(6, jobs) })).toMatchObject([
      { edits: [{ id: "fill-in-order" }], after: { maxWaitMs: 0 } },
    ]);
  });
});

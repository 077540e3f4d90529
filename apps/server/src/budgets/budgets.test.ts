import { expect, it } from "vitest";
import { HOUR, onSqlite, poolOf, START, startSite } from "../live/testing/site.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";

const METERED = poolOf([{ total: 9, costPerSeatHour: 2 }]);
const LIC01 = "lic01.example.com:27000";
const is = (fact, op, value) => ({ type: "compare", fact, op, value });
const budget = (id, ...items) => ({ id, when: { type: "allOf", items }, then: [{ kind: "Wait" }] });
const brief = ({ budgets }) => budgets.map(({ ruleId, name, spent, state }) => [ruleId, name, spent, state]);

describeOnBothDatabases("budgets", (database) => {
  it("shows what was spent before the rule was saved, and when it will run out", async () => {
    const site = await startSite(database, METERED);
    await site.run({ user: "ana", project: "apollo", seats: 2 });
    await site.run({ user: "bo" });
    await site.pass(10 * HOUR);
    expect(await site.get("/budgets")).toEqual({ renewsAt: "2027-04-01T00:00:00.000Z", count: 0, budgets: [] });

    await site.addRule(budget("server", is("serverCostThisMonth", "gte", 600)));
    await site.addRule(budget("apollo", is("project", "eq", "apollo"), is("projectCostThisMonth", "gte", 9000)));
    await site.addRule(budget("quota", is("userSeatHoursThisMonth", "gte", 20)));
    const report = await site.get("/budgets");
    expect(brief(report)).toEqual([
      ["quota", "ana", 20, "spent"],
      ["quota", "bo", 10, "runningOut"],
      ["server", LIC01, 60, "runningOut"],
      ["apollo", "apollo", 40, "within"],
    ]);
    expect(Date.parse(report.budgets[2].runsOutAt)).toBe(START + 100 * HOUR);
    expect((await site.get("/usage")).total.cost).toBe(60);
    expect((await site.admit({ user: "ana" })).status).toBe(409);

    await site.restart();
    expect(await site.get("/budgets")).toEqual(report);
  });
});

it("leaves out a rule that is not in effect, and shows a budget that nobody has touched", async () => {
  const site = await startSite(onSqlite, METERED);
  await site.addRule({
    ...budget("later", is("serverCostThisMonth", "gte", 1)),
    effectiveFrom: "2028-01-01T00:00:00Z",
  });
  await site.addRule(budget("quota", is("userSeatHoursThisMonth", "gte", 20)));
  expect(brief(await site.get("/budgets"))).toEqual([["quota", null, 0, "within"]]);
});

it("gives a dry run the sums of one user and project", async () => {
  const site = await startSite(onSqlite, METERED);
  await site.run({ user: "ana", project: "apollo", seats: 2 });
  await site.run({ user: "bo" });
  await site.pass(HOUR);
  const path = "/budgets/spent?vendor=MLM&user=ana&project=apollo";
  expect(await site.get(path)).toEqual({ facts: [], spent: [] });
  expect((await site.get(`${path}&always=true`)).spent.map(({ name, amount }) => [name, amount])).toEqual([
    [LIC01, 6],
    ["apollo", 4],
    ["apollo", 2],
    ["ana", 2],
  ]);
});

it("reckons a young budget from the seats that are running", async () => {
  const site = await startSite(onSqlite, poolOf([{ total: 9, costPerSeatHour: 720 }]));
  await site.addRule(budget("server", is("serverCostThisMonth", "gte", 5040)));
  await site.run({ seats: 2 });
  await site.pass(HOUR / 360);
  const [{ perHour, runsOutAt }] = (await site.get("/budgets")).budgets;
  expect([perHour, (Date.parse(runsOutAt) - START) / HOUR]).toEqual([1440, expect.closeTo(3.5)]);
});

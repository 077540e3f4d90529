import { expect, it } from "vitest";
import { onSqlite, poolOf, startSite } from "../live/testing/site.ts";

const is = (fact, value, op = "eq") => ({ type: "compare", fact, op, value });
const not = (...items) => ({ type: "not", items });
const cap = (id, when, fields = {}) => ({ id, when, then: [{ kind: "Limit", params: { seats: 9 } }], ...fields });

it("lists what can reach a pool and those that it draws on, in running order", async () => {
  const solver = { ...poolOf([{}], "solver"), draws: [{ feature: "units", seats: 10 }] };
  const site = await startSite(onSqlite, poolOf([50], "units"), solver, poolOf([5, 5]));
  await site.save("POST", "/lists", { id: "tokens", values: ["units"] });
  for (const rule of [
    cap("anyone-but-ana", not(is("user", "ana")), { priority: 200 }),
    cap("listed", is("feature", { list: "tokens" }, "in")),
    cap("not-units", not(is("feature", "unit*", "matches"))),
    cap("matlab-at-weekends", { type: "allOf", items: [is("feature", "MATLAB"), is("dayOfWeek", "Sun")] }),
    cap("next-year", is("feature", "solver"), { effectiveFrom: "2028-01-01T00:00:00Z", priority: 1 }),
    cap("last-year", is("vendor", "MLM"), { effectiveTo: "2026-01-01T00:00:00Z" }),
    cap("off", is("vendor", "MLM"), { enabled: false }),
    {
      id: "second-server",
      when: is("serverName", "lic02*", "matches"),
      then: [{ kind: "Prefer", params: { target: "@candidate" } }],
    },
  ])
    await site.addRule(rule);
  const kept = { id: "kept", vendor: "MLM", feature: "units", seats: 5, when: is("project", "apollo") };
  await site.save("POST", "/reservations", kept);

  const ids = async (query) =>
    (await site.get(`/find/pool-rules?${query}`)).pools.map(({ feature, rules, reservations }) =>
      [feature, ...[...rules, ...reservations].map(({ id }) => id)].join(" "),
    );
  expect(await ids("pool=MLM:solver")).toEqual([
    "solver next-year not-units anyone-but-ana",
    "units listed anyone-but-ana kept",
  ]);
  expect(await ids("pool=MLM:MATLAB")).toEqual(["MATLAB matlab-at-weekends not-units second-server anyone-but-ana"]);
  expect((await site.get("/find/pool-rules?pool=MLM:MATLAB&limit=1")).pools).toMatchObject([{ total: 4, rules: [{}] }]);
  expect(await ids("pool=MLM:gone")).toEqual([]);
});

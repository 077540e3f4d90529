import { expect, it } from "vitest";
import { job, onSqlite, poolOf, startSite } from "../live/testing/site.ts";

const user = (op, value) => ({ type: "compare", fact: "user", op, value });
const cap = (id, when, fields = {}) => ({ id, when, then: [{ kind: "Limit", params: { seats: 9 } }], ...fields });
const find = (site, search) => site.get(`/find?${new URLSearchParams({ search })}`);

it("finds each kind, the whole name first, in any case and width", async () => {
  const site = await startSite(onSqlite, poolOf([2], "MATLAB_Coder"), poolOf([2]));
  await site.save("POST", "/lists", { id: "matlab-people", values: ["joanna", "an*"] });
  await site.addRule(cap("cap", user("matches", { list: "matlab-people" }), { description: "MATLAB is short" }));
  await site.run({ user: "anna", seats: 2, job: job("47110") });
  await site.wait("4711", { user: "ann" });
  const requests = [{ vendor: "MLM", feature: "MATLAB", user: "annika", clientHost: "n1" }];
  await site.hook("POST", "/schedulers/lsf/round", { body: { version: "1", waiting: [{ id: "14711", requests }] } });

  expect(await find(site, "ｍａｔｌａｂ")).toMatchObject({
    pools: { items: [{ feature: "MATLAB" }, { feature: "MATLAB_Coder" }] },
    rules: { items: [{ id: "cap" }] },
    lists: { items: [{ id: "matlab-people" }] },
    users: { items: [] },
  });
  expect((await find(site, "ANN")).users).toEqual({ items: ["ann", "anna", "annika", "joanna"], more: false });
  expect((await find(site, "4711")).jobs.items.map(({ user }) => user)).toEqual(["ann", "anna", "annika"]);
  expect((await find(site, "lic01")).servers.items).toEqual(["lic01.example.com:27000"]);
  expect((await find(site, "*")).users.items).toEqual([]);

  expect((await site.queue("?user=ann")).map(({ job }) => job.id)).toEqual(["4711"]);
  expect((await site.queue("?job=14711")).map(({ user }) => user)).toEqual(["annika"]);
  expect((await site.get("/live/holders?user=ann")).total).toBe(0);
  expect((await site.get("/live/holders?job=4711")).total).toBe(0);
  expect((await site.get("/live/holders?user=anna&job=47110")).total).toBe(1);
});

it("keeps the exact name among many that hold it, and says that there are more", async () => {
  const features = [...Array.from({ length: 20 }, (_, n) => `cad${n}`), "cad"];
  const site = await startSite(onSqlite, ...features.map((feature) => poolOf([1], feature)));
  const { items, more } = (await find(site, "cad")).pools;
  expect([items.length, items[0].feature, more]).toEqual([5, "cad", true]);
});

it("lists the rules that name a user outright, by exception, by a pattern or through a list", async () => {
  const site = await startSite(onSqlite, poolOf([5]));
  await site.save("POST", "/lists", { id: "interns", values: ["ana", "bo"] });
  for (const rule of [
    cap("except", user("ne", "ana")),
    cap("listed", user("in", { list: "interns" }), { priority: 1 }),
    cap("pattern", user("matches", "A*"), { enabled: false }),
    cap("another", user("in", ["anabel"])),
    cap("project", { type: "compare", fact: "project", op: "in", value: { list: "interns" } }),
  ])
    await site.addRule(rule);
  const kept = { id: "kept", vendor: "MLM", feature: "MATLAB", seats: 1, when: user("eq", "ana") };
  await site.save("POST", "/reservations", kept);
  const { namings } = await site.get("/find/user-rules?user=ana");
  expect(namings.map(({ item, lists }) => [item.id, ...lists].join())).toEqual([
    "listed,interns",
    "except",
    "pattern",
    "kept",
  ]);
});

it.each([true, false])(
  "finds the user of an outside checkout only where names are recorded: %s",
  async (recordNames) => {
    const site = await startSite({ create: async () => ({ ...(await onSqlite.create()), recordNames }) }, poolOf([5]));
    const checkouts = [{ user: "dee", host: "pc3", seats: 1 }];
    const features = [{ vendor: "MLM", feature: "MATLAB", total: 5, inUse: 1, checkouts }];
    await site.server.call("POST", "/polls", { body: { server: "lic01.example.com:27000", features } });
    expect((await find(site, "dee")).users.items).toEqual(recordNames ? ["dee"] : []);
    expect((await site.get("/live/holders?user=dee")).total).toBe(1);
    expect((await site.get("/live/holders?user=dee&only=admitted")).total).toBe(0);
  },
);

it("finds a server as port@host, and the name as it was typed before its other cases", async () => {
  const site = await startSite(onSqlite, poolOf([5]));
  for (const user of ["bo", "BO"]) await site.run({ user });
  expect((await find(site, "BO")).users.items).toEqual(["BO", "bo"]);
  expect((await find(site, "bo")).users.items).toEqual(["bo", "BO"]);
  for (const search of ["27000@lic01.example.com", "27000@LIC01"]) {
    expect((await find(site, search)).servers.items).toEqual(["lic01.example.com:27000"]);
    expect((await site.get(`/live/pools?search=${search}`)).total).toBe(1);
  }
});

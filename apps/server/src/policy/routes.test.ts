import { LIMITS, ruleSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { idsOf, ifMatch, is, pool, RULES, reservation, rule } from "./testing/documents.ts";
import { saveSections } from "./testing/save-sections.ts";

const BUILT_INS = ["baseline-capacity-guard", "baseline-saturation-guard"];

describeOnBothDatabases("rules, reservations and pools", (database) => {
  it("reads a rule back as it was saved, with its ETag, also after a restart", async () => {
    const server = await startTestServer(await database.create());
    const document = rule("constructor", { description: "日本語 \ud83d '; --" });
    const created = await server.call("POST", RULES, { body: document });
    expect(created.status).toBe(201);
    expect(created.headers.get("Location")).toBe(`/api/v1${RULES}/constructor`);

    const read = await (await server.restart()).call("GET", `${RULES}/constructor`);
    expect(read.body).toEqual({ ...document, ruleSet: "router-admission", priority: 100, enabled: true });
    expect(read.headers.get("ETag")).toBe(created.headers.get("ETag"));
  });

  it.each([
    [RULES, rule],
    ["/reservations", reservation],
  ])("guards every write under %s", async (path, make) => {
    const { call } = await startTestServer(await database.create());
    const first = (await call("POST", path, { body: make("a") })).headers.get("ETag");
    const body = make("a", { enabled: false });
    expect((await call("POST", path, { body })).body).toMatchObject({ status: 409, code: "IdTaken" });
    expect((await call("PUT", `${path}/a`, { body })).status).toBe(428);
    expect((await call("DELETE", `${path}/a`)).status).toBe(428);
    expect((await call("PUT", `${path}/a`, { body, headers: ifMatch(first), as: "viewer" })).status).toBe(403);

    const second = (await call("PUT", `${path}/a`, { body, headers: ifMatch(first) })).headers.get("ETag");
    const stale = await call("DELETE", `${path}/a`, { headers: ifMatch(first) });
    expect(stale.body).toMatchObject({ status: 412, etag: second, current: body });
    expect((await call("DELETE", `${path}/a`, { headers: ifMatch(`"0", W/${second}`) })).status).toBe(204);
    expect((await call("GET", `${path}/a`)).status).toBe(404);
  });

  it("keeps the order of pools, and names of any length, across a restart", async () => {
    const server = await startTestServer(await database.create());
    const long = Array.from({ length: 1024 }, (_, index) => String.fromCodePoint(0x4e00 + index * 7)).join("");
    await server.call("PUT", "/pools", { body: { pools: ["a", "b", long].map((name) => pool(name)) } });
    await server.call("PUT", "/pools", { body: { pools: [long, "__proto__", "a"].map((name) => pool(name)) } });
    await server.call("PUT", "/pools", { body: { pools: ["a", long, "__proto__"].map((name) => pool(name)) } });
    const { body } = await (await server.restart()).call("GET", "/pools");
    expect(body.pools.map(({ feature }) => feature)).toEqual(["a", long, "__proto__"]);
  });

  it("never brings the samples back, and keeps what is real when removing them", async () => {
    const server = await startTestServer({ ...(await database.create()), demo: true });
    const { pools, samples } = (await server.call("GET", "/pools")).body;
    expect(samples).toHaveLength(3);
    await server.call("PUT", "/pools", { body: { pools: [...pools, pool()] } });
    await server.call("POST", RULES, {
      body: rule("mine", { when: { type: "allOf", items: [is("vendor", "sample")] } }),
    });
    await server.call("PUT", `${RULES}/sample-shed-load`, { body: rule("sample-shed-load"), headers: ifMatch("*") });
    expect((await server.call("DELETE", "/samples")).status).toBe(204);

    const { policy } = (await server.restart()).services;
    expect(policy.hasSamples()).toBe(false);
    expect(policy.current()).toMatchObject({
      rules: [{ id: "mine" }, { id: "sample-shed-load" }],
      pools: [pool()],
      reservations: [],
      checks: [],
    });
  });
});

describe("rules", () => {
  it("lists those applied now in running order, and the rest on request", async () => {
    const { call } = await startTestServer({ publicRead: true, now: () => Date.parse("2027-03-01T00:00:00Z") });
    for (const body of [
      rule("b"),
      rule("Z"),
      rule("first", { priority: 5 }),
      rule("off", { enabled: false }),
      rule("over", { effectiveTo: "2027-03-01T00:00:00Z" }),
    ]) {
      await call("POST", RULES, { body });
    }
    expect(idsOf((await call("GET", RULES, { as: "anyone" })).body.rules)).toEqual([...BUILT_INS, "first", "Z", "b"]);
    for (const path of [`${RULES}?all=true`, `${RULES}?all=1`, `${RULES}/off`, "/reservations", "/pools"]) {
      expect((await call("GET", path, { as: "anyone" })).status).toBe(401);
    }

    const { rules, meta } = (await call("GET", `${RULES}?all=true`)).body;
    expect(idsOf(rules)).toEqual([...BUILT_INS, "first", "Z", "b", "off", "over"]);
    expect(idsOf(meta)).toEqual(idsOf(rules));
    expect((await call("DELETE", `${RULES}/over`, { headers: ifMatch(meta.at(-1).etag) })).status).toBe(204);
  });

  it("shows a built-in, and refuses to change it", async () => {
    const { call } = await startTestServer();
    const path = `${RULES}/${BUILT_INS[0]}`;
    const { body } = await call("GET", path);
    expect((await call("PUT", path, { body })).body).toMatchObject({ status: 403, code: "BuiltIn" });
    expect((await call("DELETE", path)).status).toBe(403);
  });

  it("changes an id only when asked to, and never onto another rule", async () => {
    const { call, services } = await startTestServer();
    for (const id of ["a", "b"]) await call("POST", RULES, { body: rule(id) });
    const put = (query, id) => call("PUT", `${RULES}/a${query}`, { body: rule(id), headers: ifMatch("*") });
    expect((await put("", "c")).body).toMatchObject({ status: 422, errors: [{ path: "id" }] });
    expect((await put("?rename=true", "b")).status).toBe(409);
    expect((await put("?rename=true", "c")).status).toBe(200);
    expect(services.policy.current()).toMatchObject({ revision: 3, rules: [{ id: "b" }, { id: "c" }] });
  });

  it("names the limit when there is no room for another", async () => {
    const { call, services } = await startTestServer();
    const template = ruleSchema.parse(rule("r"));
    const rules = Array.from({ length: LIMITS.rules }, (_, index) => ({ ...template, id: `r${index}` }));
    await saveSections(services.policy, { rules });
    expect((await call("POST", RULES, { body: rule("one-more") })).body).toMatchObject({
      status: 422,
      errors: [{ message: "There can be at most 20,000 rules." }],
    });
  });

  it("makes no revision for a save that changes nothing", async () => {
    const { call, services } = await startTestServer();
    const etag = (await call("POST", RULES, { body: rule("a") })).headers.get("ETag");
    const again = await call("PUT", `${RULES}/a`, { body: rule("a"), headers: ifMatch(etag) });
    expect(again.headers.get("ETag")).toBe(etag);
    expect(services.policy.current().revision).toBe(1);
  });
});

describe("pools", () => {
  it("honours an If-Match that only a change to pools makes stale", async () => {
    const { call } = await startTestServer();
    const headers = ifMatch((await call("GET", "/pools")).headers.get("ETag"));
    await call("POST", RULES, { body: rule("a") });
    expect((await call("PUT", "/pools", { body: { pools: [pool()] }, headers })).status).toBe(200);
    expect((await call("PUT", "/pools", { body: { pools: [] }, headers })).status).toBe(412);
  });
});

describe("samples", () => {
  it("are all marked, which proves that they match the sample vendor alone", async () => {
    const { call } = await startTestServer({ demo: true });
    const metas = [...(await call("GET", RULES)).body.meta, ...(await call("GET", "/reservations")).body.meta];
    expect(metas.filter(({ sample }) => sample)).toHaveLength(5);
    expect(idsOf(metas.filter(({ sample }) => !sample))).toEqual(BUILT_INS);
  });

  it("that someone has edited outlive the others", async () => {
    const { call, services } = await startTestServer({ demo: true });
    const path = `${RULES}/sample-user-cap`;
    await call("PUT", path, { body: { ...(await call("GET", path)).body, priority: 5 }, headers: ifMatch("*") });
    await call("DELETE", "/samples");
    expect(services.policy.current()).toMatchObject({ rules: [{ id: "sample-user-cap" }], pools: [] });
  });

  it("stay out of a store that has been used", async () => {
    const server = await startTestServer();
    await server.call("POST", RULES, { body: rule("a") });
    await server.close();
    const again = await startTestServer({ dataDir: server.services.config.dataDir, demo: true });
    expect(again.services.policy.hasSamples()).toBe(false);
  });
});

import { analyze } from "@usher/analysis";
import { describe, expect, it } from "vitest";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { SAMPLES } from "./samples.ts";
import { check, ifMatch, is, LIC01, LIC02, pool, RULES, request, reservation, rule } from "./testing/documents.ts";

const preferLic02 = rule("to-lic02", { then: [{ kind: "Prefer", params: { target: LIC02 } }] });
const deny = (id, when, fields = {}) => rule(id, { when, then: [{ kind: "Deny" }], ...fields });
const EVERYTHING = { type: "allOf", items: [] };

describeOnBothDatabases("a change that breaks a check", (database) => {
  it("is refused without a reason, and recorded with one", async () => {
    const { call, services } = await startTestServer(await database.create());
    await call("POST", "/checks", { body: check("on-lic01") });
    for (const query of ["", "?override=", "?override=%20"]) {
      expect((await call("POST", RULES + query, { body: preferLic02 })).body).toMatchObject({
        status: 409,
        code: "NeedsOverride",
        brokenChecks: [
          {
            id: "on-lic01",
            expected: "A request for 1 seat of MLM:MATLAB by ana on n01 must land on lic01.",
            actual: "It lands on lic02.",
          },
        ],
      });
    }
    expect((await call("POST", `${RULES}?override=%00`, { body: preferLic02 })).status).toBe(422);
    expect(services.policy.current().rules).toEqual([]);

    expect((await call("POST", `${RULES}?override=lic01 is retiring`, { body: preferLic02 })).status).toBe(201);
    expect((await call("GET", "/history/2")).body.override).toEqual({
      reason: "lic01 is retiring",
      brokenChecks: ["on-lic01"],
      deniesEverything: [],
    });
  });
});

describe("checks", () => {
  it("stop nothing while they fail already, and a reason that was not needed is not recorded", async () => {
    const { call } = await startTestServer();
    await call("POST", RULES, { body: preferLic02 });
    expect((await call("POST", "/checks", { body: check("failing") })).status).toBe(201);
    expect((await call("GET", "/checks")).body.results).toMatchObject([{ passed: false, server: LIC02 }]);
    expect((await call("POST", RULES, { body: deny("other", is("user", "bo")) })).status).toBe(201);
    await call("POST", `${RULES}?override=habit`, { body: deny("third", is("user", "cy")) });
    expect((await call("GET", "/history/4")).body).not.toHaveProperty("override");
  });

  it("guard deletions and reservations too, in the caller's language", async () => {
    const { call } = await startTestServer();
    await call("POST", RULES, { body: preferLic02 });
    await call("POST", "/checks", {
      body: check("c", { expect: { outcome: "Admitted", server: "LIC02.example.com" } }),
    });
    expect((await call("DELETE", `${RULES}/to-lic02`, { headers: ifMatch("*") })).status).toBe(409);
    const headers = { "Accept-Language": "ja" };
    const refused = await call("POST", "/reservations", { body: reservation("all", { seats: 20 }), headers });
    expect(refused.body.brokenChecks).toMatchObject([{ outcome: "NoCapacity", actual: "空きがありません。" }]);
  });

  it("judge the last request, after the earlier ones, at their own time and on their own servers", async () => {
    const { call } = await startTestServer();
    await call("PUT", "/pools", { body: { pools: [pool("MATLAB", 0)] } });
    const atNight = { type: "compare", fact: "timeOfDay", op: "between", value: ["17:00", "23:00"] };
    await call("POST", RULES, { body: deny("night", atNight) });
    for (const body of [
      check("alone"),
      check("second", { requests: [request, request] }),
      check("tokyo", { timeZone: "Asia/Tokyo", expect: { outcome: "PolicyDenied" } }),
    ]) {
      await call("POST", "/checks", { body });
    }
    expect((await call("GET", "/checks")).body.results).toMatchObject([
      { passed: true, server: LIC01 },
      { passed: false, server: LIC02 },
      { passed: true, ruleId: "night" },
    ]);
  });
});

describe("a check recorded on a Monday morning in winter", () => {
  const ana = is("user", "ana");
  const atTen = { type: "compare", fact: "timeOfDay", op: "between", value: ["10:00", "10:30"] };

  async function site(today = "2027-03-10T12:00:00Z") {
    const server = await startTestServer({ timeZone: "Europe/Berlin", now: () => Date.parse(today) });
    await server.call("POST", "/checks", { body: check("on-lic01") });
    return server;
  }

  it.each([
    ["begins in a year", ana, { effectiveFrom: "2028-03-01T00:00:00Z" }, "6 March 2028"],
    ["covers its hour in summer time", atTen, { effectiveFrom: "2027-06-07T08:00:00Z" }, "7 June 2027"],
  ])("stops a rule that %s", async (_, when, window, day) => {
    const { body } = await (await site()).call("POST", RULES, { body: deny("later", when, window) });
    expect(body.brokenChecks).toMatchObject([{ id: "on-lic01", actual: `On ${day}, it is denied by later.` }]);
  });

  it.each([
    ["covers only a weekend", { effectiveFrom: "2027-03-13T00:00:00Z", effectiveTo: "2027-03-15T00:00:00Z" }],
    ["has come and gone since", { effectiveFrom: "2027-03-02T00:00:00Z", effectiveTo: "2027-03-09T00:00:00Z" }],
  ])("lets through a rule that %s", async (_, window) => {
    expect((await (await site()).call("POST", RULES, { body: deny("later", ana, window) })).status).toBe(201);
  });

  it("stops the end of a rule that it needs, and only once", async () => {
    const { call } = await site();
    await call("POST", RULES, { body: rule("keep", { then: [{ kind: "SendTo", params: { target: LIC01 } }] }) });
    await call("POST", RULES, { body: preferLic02 });
    const { body: keep } = await call("GET", `${RULES}/keep`);
    const put = async (fields, query = "") => {
      const body = { ...keep, effectiveTo: "2027-09-01T00:00:00Z", ...fields };
      return (await call("PUT", `${RULES}/keep${query}`, { body, headers: ifMatch("*") })).status;
    };
    expect([await put({}), await put({}, "?override=planned"), await put({ priority: 5 })]).toEqual([409, 200, 200]);
  });
});

describe("a rule that denies everything", () => {
  it("needs a reason however it is spelt", async () => {
    const { call } = await startTestServer();
    const always = { type: "anyOf", items: [is("user", "ana"), { type: "not", items: [is("user", "ana")] }] };
    expect((await call("POST", RULES, { body: deny("all", always) })).body).toMatchObject({
      code: "NeedsOverride",
      deniesEverything: ["all"],
    });
  });

  it("needs one when it starts to, and not for later edits", async () => {
    const { call } = await startTestServer();
    const put = async (fields, query = "") =>
      (await call("PUT", `${RULES}/all${query}`, { body: deny("all", EVERYTHING, fields), headers: ifMatch("*") }))
        .status;
    expect((await call("POST", RULES, { body: deny("all", EVERYTHING, { enabled: false }) })).status).toBe(201);
    expect(await put({ effectiveTo: "2001-01-01T00:00:00Z" })).toBe(200);
    expect(await put({ effectiveFrom: "2999-01-01T00:00:00Z" })).toBe(409);
    expect(await put({ effectiveFrom: "2999-01-01T00:00:00Z" }, "?override=planned")).toBe(200);
    expect(await put({})).toBe(409);
    expect(await put({}, "?override=outage")).toBe(200);
    expect(await put({ description: "Until the outage ends" })).toBe(200);
    expect(await put({ effectiveTo: "2999-01-01T00:00:00Z" })).toBe(200);
  });
});

describe("the samples", () => {
  it("raise no findings", () => {
    const analysis = analyze({ ...SAMPLES, now: Date.now(), timeZone: "UTC", hookTimeoutMs: 30_000 });
    expect(analysis).toEqual({ findings: [], undecided: [] });
  });

  it("come with a check that guards one of their rules", async () => {
    const { call } = await startTestServer({ demo: true });
    const { body } = await call("DELETE", `${RULES}/sample-no-login-nodes`, { headers: ifMatch("*") });
    expect(body.brokenChecks).toMatchObject([{ id: "sample-login-node-is-denied" }]);
  });
});

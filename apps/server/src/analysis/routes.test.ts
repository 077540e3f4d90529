import { allOf, deny, is, keepOff, pool, roundRobin, rule, sendTo } from "@usher/engine/testing/builders.ts";
import { beforeAll, expect, test } from "vitest";
import { startTestServer } from "../testing/test-server.ts";

const ana = is("user", "eq", "ana");
const brief = ({ body }) => body.findings.map(({ code, ruleIds }) => [code, ...ruleIds]);
let server = null;

beforeAll(async () => {
  server = await startTestServer();
  await server.call("PUT", "/pools", { body: { pools: [pool([{}, {}])] } });
  await server.call("POST", "/rules/router-admission", { body: rule("no-ana", ana, deny(), { priority: 10 }) });
});

test("a witness, posted to /simulate as it is, shows its finding", async () => {
  const night = allOf(is("timeOfDay", "between", ["22:00", "02:00"]), is("userSeats", "gt", 3));
  const rules = [
    rule("pin", night, sendTo("lic2")),
    rule("shed", is("serverSaturationPct", "gte", 80), keepOff("@candidate")),
  ];
  const { body } = await server.call("POST", "/analyze", { body: { rules, timeZone: "Asia/Tokyo" }, as: "viewer" });
  expect(body.findings).toMatchObject([{ code: "SendToKeptOff", ruleIds: ["pin", "shed"] }]);
  const simulated = await server.call("POST", "/simulate", { body: { ...body.findings[0].witness, explain: true } });
  const { outcome, trace } = simulated.body.results.at(-1);
  expect([outcome, trace.rules.map(({ status }) => status)]).toEqual(["NoCapacity", ["matched", "matched"]]);
});

test("a draft is judged among the stored rules, without the one that it replaces", async () => {
  const added = { kind: "rule", id: "turns", value: rule("turns", ana, roundRobin()) };
  const focus = { subject: "rule", id: "turns" };
  const findings = async (...edits) => brief(await server.call("POST", "/analyze/draft", { body: { edits, focus } }));
  expect(await findings(added)).toEqual([["Shadowed", "turns", "no-ana"]]);
  expect(await findings(added, { kind: "rule", id: "no-ana", value: null })).toEqual([]);
});

test("the stored set's findings follow each change", async () => {
  expect(brief(await server.call("GET", "/findings"))).toEqual([]);
  await server.call("POST", "/rules/router-admission", { body: rule("typo", is("vendor", "eq", "mlm"), roundRobin()) });
  expect(brief(await server.call("GET", "/findings"))).toEqual([["UnknownName", "typo"]]);
  expect(brief(await server.call("POST", "/analyze", { body: {} }))).toEqual([["UnknownName", "typo"]]);
});

test("an invalid rule is refused at its path", async () => {
  const { status, body } = await server.call("POST", "/analyze", {
    body: { rules: [{ id: "r", when: ana, then: [] }] },
  });
  expect([status, body.errors[0].path]).toEqual([422, "rules.0.then"]);
});

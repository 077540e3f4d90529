import { poolsSchema, rulesSchema } from "@usher/engine";
import { expect, it } from "vitest";
import { countValues } from "../http/count-values.ts";
import { startTestServer } from "../testing/test-server.ts";
import { findLongList } from "./bodies/long-lists.ts";
import { readRuleFile } from "./files/read-rule-file.ts";
import { writeRuleFile } from "./files/write-rule-file.ts";
import { BODY_SIZE, POLICY_SIZE } from "./size.ts";
import { check, pool, rule } from "./testing/documents.ts";
import { saveSections } from "./testing/save-sections.ts";

const read = (text) => readRuleFile(Buffer.from(text), "en");

it.each([
  ["a flow list", `[${"1,".repeat(1000)}1]`],
  ["a block list", "- a\n".repeat(1000)],
  ["a list of nothings", "-\r\n".repeat(1000)],
  ["empty objects", `[${"{},".repeat(1000)}{}]`],
  ["lists within lists", "- - - - - - - - - - a\n".repeat(100)],
])("counts about a thousand values in %s", (_, text) => {
  expect(countValues(Buffer.from(text)) / 1000).toBeCloseTo(1, 1);
});

// None is well formed, so a parser would have answered 400.
it.each([
  ["one list", `{"rules":[${'"a]",'.repeat(300_000)}`, "line 1"],
  ["one block list", `rules:\n${"  - a:\n    - b\n".repeat(300_000)}[`, "line 568002"],
  ["many lists", `{"rules":[${`[${"1,".repeat(10_000)}1],`.repeat(BODY_SIZE.values / 10_000)}`, "5,500,000"],
])("refuses a great many tiny items in %s before parsing them", async (_, body, cause) => {
  const { call } = await startTestServer();
  for (const path of ["/analyze", "/policy/preview", "/edits/preview"]) {
    expect((await call("POST", path, { body })).body).toMatchObject({
      status: 413,
      detail: expect.stringContaining(cause),
    });
  }
});

it("does not add up the items of separate lists", () => {
  const text = `a:\n${'  - b: [1, "],,,", 2]\n    c:\n      - 1\n      - 2\n'.repeat(3)}d:\n  - 1\n`;
  expect(
    [3, 2].map((most) => findLongList(Buffer.from(text), most)).map((job) => [job.next(), job.next().value][1]),
  ).toEqual([undefined, 10]);
});

it("refuses a policy that could not be exported and imported again", async () => {
  const { services } = await startTestServer();
  const values = Array(10_000).fill("a");
  const lists = Array.from({ length: POLICY_SIZE.values / values.length }, (_, index) => ({ id: `l${index}`, values }));
  await expect(saveSections(services.policy, { lists })).rejects.toMatchObject({ status: 422 });
});

it("exports compactly what indentation would make too large to import", () => {
  const nest = (depth, leaf) => (depth === 0 ? leaf : { type: "not", items: [nest(depth - 1, leaf)] });
  const [deep] = rulesSchema.parse([
    rule("a", { when: nest(32, { type: "compare", fact: "user", op: "in", value: Array(10_000).fill("a") }) }),
  ]);
  const file = { rules: Array(50).fill(deep) };
  expect(writeRuleFile(file, "json")).toHaveLength(JSON.stringify(file).length + 1);
});

it("takes back an inventory that its defaults have made larger than 16 MB", async () => {
  const { call, services } = await startTestServer();
  const servers = Array.from({ length: 256 }, (_, index) => ({
    id: `${index}`.padEnd(1000, "x"),
    host: "lic",
    port: index + 1,
    total: 1,
  }));
  await saveSections(services.policy, {
    pools: poolsSchema.parse(Array.from({ length: 64 }, (_, index) => ({ ...pool(`f${index}`), servers }))),
  });
  expect((await call("PUT", "/pools", { body: (await call("GET", "/pools")).body })).body.revision).toBe(1);
});

it("reads thousands of merges, and checks that share one inventory", () => {
  const merges = Array.from({ length: 2400 }, (_, index) => `  - {<<: *a, id: r${index}}`);
  const first = rule("a", { priority: 1, enabled: true, description: "d" });
  expect(read([`rules:\n  - &a ${JSON.stringify(first)}`, ...merges].join("\n")).file.rules).toHaveLength(2401);

  const pools = JSON.stringify(Array.from({ length: 50 }, (_, index) => pool(`f${index}`)));
  const checks = Array.from(
    { length: 60 },
    (_, index) => `  - ${JSON.stringify(check(`c${index}`, { pools: 0 })).replace('"pools":0', "pools: *servers ")}`,
  );
  expect(read([`pools: &servers ${pools}\nchecks:`, ...checks].join("\n")).file.checks).toHaveLength(60);
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  compilePolicy,
  describeReservation,
  describeRule,
  PoolLedger,
  poolSchema,
  reservationSchema,
  ruleSchema,
} from "./index.ts";
import { NOON, request } from "./testing/builders.ts";
import { referencePage } from "./testing/reference-page.ts";

const page = readFileSync(new URL("../../../docs/rules.md", import.meta.url), "utf8");
const [intro, ...recipes] = page.split("\n## Recipes\n")[1].split("\n### ");
const jsonIn = (text) => JSON.parse(/```json\n(.*?)```/s.exec(text)[1]);

test("the reference page is that of the catalog", async () => {
  await expect(referencePage).toMatchFileSnapshot("../../../docs/reference.md");
});

test.each(recipes.map((text) => [text.split("\n")[0], text]))(
  "the recipe “%s” reads and acts as its page says",
  (_, text) => {
    const document = jsonIn(text);
    const rules = document.then ? [ruleSchema.parse(document)] : [];
    const reservations = document.then ? [] : [reservationSchema.parse(document)];
    expect(text).toContain(`> ${document.then ? describeRule(rules[0]) : describeReservation(reservations[0])}\n`);

    const policy = compilePolicy({ rules, reservations, timeZone: "UTC" });
    const ledger = new PoolLedger(poolSchema.parse(jsonIn(intro)));
    const rows = [...text.matchAll(/^\| (\d+) × `(.*?)`(?: at (\S+))? \| (.*?) \|$/gm)];
    expect(rows.length).toBeGreaterThan(0);
    for (const [, count, fields, at, expected] of rows) {
      const now = at ? Date.parse(at) : NOON;
      const tally = new Map();
      for (let made = 0; made < Number(count); made++) {
        const { decision, grant } = ledger.admit(policy, request(JSON.parse(fields)), now);
        const wait = grant && ledger.dispatch(grant, now).atMs - now;
        const answer = wait ? `start after ${wait / 1_000} s` : (decision.server?.split(".")[0] ?? decision.outcome);
        tally.set(answer, (tally.get(answer) ?? 0) + 1);
      }
      expect([...tally].map(([answer, times]) => `${times} × ${answer}`).join(", ")).toBe(expected);
    }
  },
);

import { readFileSync } from "node:fs";
import { describeReservation, describeRule } from "@usher/engine";
import { scenarioSchema, simulate } from "@usher/simulator";
import { expect, test } from "vitest";

const page = readFileSync(new URL("../../../../../../docs/rules.md", import.meta.url), "utf8");
const [intro, ...recipes] = page.split("\n## Recipes\n")[1].split("\n## ")[0].split("\n### ");
const documentsIn = (text) => Array.from(text.matchAll(/```json\n(.*?)```/gs), ([, json]) => JSON.parse(json));
const START = "2027-03-01T12:00:00Z";
const JOB = { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1", durationMs: 3_600_000 };

function describeResult({ outcome, server, startMs }, { atMs }, namesServer) {
  if (outcome !== "Admitted") return outcome;
  const seconds = (startMs - atMs) / 1000;
  const wait = seconds === 0 ? "" : ` after ${seconds < 60 ? `${seconds} s` : `${seconds / 60} min`}`;
  return (namesServer ? server.split(".")[0] : "start") + wait;
}

test.each(recipes.map((text) => [text.split("\n")[0], text]))(
  "the recipe “%s” reads and acts as its page says",
  (_, text) => {
    const documents = documentsIn(text);
    const rows = Array.from(
      text.matchAll(/^\| (\d+) × `(.*?)`(?: at (\S+))? \| (.*?) \|$/gm),
      ([, count, fields, at = START, answers]) => ({
        requests: Array(Number(count)).fill({
          ...JOB,
          ...JSON.parse(fields),
          atMs: Date.parse(at) - Date.parse(START),
        }),
        answers,
      }),
    );
    const scenario = scenarioSchema.parse({
      rules: documents.filter(({ then }) => then),
      reservations: documents.filter(({ seats }) => seats),
      lists: documents.filter(({ values }) => values),
      pools: documentsIn(intro),
      start: START,
      waiting: true,
      requests: rows.flatMap(({ requests }) => requests),
    });
    for (const rule of scenario.rules) expect(text).toContain(`> ${describeRule(rule)}\n`);
    for (const reservation of scenario.reservations) expect(text).toContain(`> ${describeReservation(reservation)}\n`);

    const { results } = simulate(scenario, { timeZone: "UTC", now: 0 });
    expect(rows.length).toBeGreaterThan(0);
    for (const { requests, answers } of rows) {
      const counts = new Map();
      for (const request of requests) {
        const answer = describeResult(results.shift(), request, answers.includes("lic0"));
        counts.set(answer, (counts.get(answer) ?? 0) + 1);
      }
      expect([...counts].map(([answer, count]) => `${count} × ${answer}`).join(", ")).toBe(answers);
    }
  },
);

import { LIMITS, rulesSchema } from "@usher/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { is, rule } from "../testing/documents.ts";
import { readRuleFile } from "./read-rule-file.ts";
import { writeRuleFile } from "./write-rule-file.ts";

const read = (text) => readRuleFile(Buffer.from(text), "en");

const YAML = `# Night work
rules:
  - id: night
    effectiveFrom: 2027-03-01T09:00:00Z
    when:
      type: compare
      fact: timeOfDay
      op: between
      value: [18:00, 08:00]
    then:
      - kind: Deny
        params: {reason: no}
`;

describe("reading a rule file", () => {
  it.each([
    ["as typed", YAML],
    ["from Windows", `\ufeff${YAML.replaceAll("\n", "\r\n")}`],
    ["between document markers", `---\n${YAML}---\n`],
  ])("keeps times, dates and no as text: %s", (_, text) => {
    expect(read(text).file.rules).toMatchObject([
      {
        effectiveFrom: "2027-03-01T09:00:00Z",
        when: { value: ["18:00", "08:00"] },
        then: [{ params: { reason: "no" } }],
      },
    ]);
  });

  it.each([
    ["a wrong value", YAML.replace("timeOfDay", "timeOfday"), 7, /timeOfDay/],
    ["a wrong value, with Windows line ends", YAML.replace("Deny", "deny").replaceAll("\n", "\r\n"), 11, /Deny/],
    ["a misspelt key", YAML.replace("effectiveFrom", "efectiveFrom"), 4, /effectiveFrom/],
    ["a missing key", YAML.replace("      op: between\n", ""), 5, /equired/],
    ["a repeated id", YAML + YAML.split("rules:\n")[1], 13, /night/],
    ["a repeated key", '{\n"rules": [],\n"rules": []\n}', 3, /duplicate/],
    ["bad indentation", YAML.replace("    then", "   then"), 10, /indent/],
    ["a Markdown fence", `\`\`\`yaml\n${YAML}`, 1, /at “```yaml”/],
    ["a wrong value in JSON", JSON.stringify({ rules: [rule("a b")] }, null, "\t"), 4, /letter/],
    ["a prototype key", "rules: []\n__proto__: {}", 2, /__proto__/],
    [
      "a list that it lacks",
      `lists: []\n${YAML.replace("timeOfDay", "user").replace("between", "in").replace("[18:00, 08:00]", "{list: l}")}`,
      10,
      /list/,
    ],
    ["nothing", "# empty\n", 1, /at least one of rules/],
    ["a bare list", "- id: a", 1, /at least one of rules/],
    ["two documents", "rules: []\n---\npools: []", 1, /several/],
    ["UTF-16", Buffer.from(`\ufeff${YAML}`, "utf16le"), 1, /UTF-8/],
    ["endless nesting", "[".repeat(100_000), 1, /maxDepth/],
    ["an alias to itself", "rules: &all [*all]", 1, /aliases/],
  ])("names the line and the cause of %s", (_, text, line, cause) => {
    expect(read(text).errors[0]).toMatchObject({ line, message: expect.stringMatching(cause) });
  });

  it.each([
    ["2027-03-01 09:00:00Z", "2027-03-01T09:00:00Z"],
    ["2027-03-01 09:00:00+00:00", "2027-03-01T09:00:00+00:00"],
    ["2027-3-1t9:00:00.10 -5", "2027-03-01T09:00:00.10-05:00"],
    ["2027-03-01 09:00:00", undefined],
  ])("reads the instant %s as %s", (written, instant) => {
    expect(read(YAML.replace("2027-03-01T09:00:00Z", written)).file?.rules[0].effectiveFrom).toBe(instant);
  });

  it("follows aliases and merges, short of an explosion", () => {
    const shared = `rules:\n  - &a ${JSON.stringify(rule("a"))}\n  - {<<: *a, id: b}`;
    expect(read(shared).file.rules).toMatchObject([rule("a"), rule("b")]);
    const doubling = Array.from({ length: 40 }, (_, level) => `  - &n${level + 1} [*n${level}, *n${level}]`);
    expect(read(["rules:", "  - &n0 x", ...doubling].join("\n")).errors[0].message).toMatch(/aliases/);
  });

  it.each(["yaml", "json"])("reads back from %s any text, and the deepest rule", (format) => {
    const nest = (depth) => (depth === 0 ? is("user", "ana") : { type: "not", items: [nest(depth - 1)] });
    const awkward = fc.constantFrom(
      "007",
      "1e3",
      "null",
      "~",
      "<<",
      " a",
      "a\n",
      "\u0085",
      "\u2028",
      "\ufeff",
      "\ud83d",
    );
    const text = fc.oneof(awkward, fc.string(), fc.string({ unit: "binary" })).filter((value) => !value.includes("\0"));
    fc.assert(
      fc.property(text, (value) => {
        const rules = rulesSchema.parse([
          rule("1", { when: is("user", value) }),
          rule("b", { when: nest(LIMITS.depth) }),
        ]);
        expect(read(writeRuleFile({ rules }, format))).toEqual({ ok: true, file: { rules } });
      }),
      { seed: 4, numRuns: 300 },
    );
  });
});

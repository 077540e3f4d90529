import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  describeLimits,
  describeProblem,
  describeShare,
  parsePolicy,
  printLine,
  printValue,
  resolvePolicy,
  writePolicy,
} from "./index.ts";

const LINE = 'PROXYD_POLICIES="QUERY[max=50 nominal=15 THROTTLE=100] SUBMISSION[ max=200 ]"';
const STATED = { QUERY: { max: 50, nominal: 15, throttle: 100 }, SUBMISSION: { max: 200 } };

const value = fc.integer({ min: 1, max: 2_147_483_647 });
const limits = fc
  .record({ max: value, nominal: value, throttle: value }, { requiredKeys: [], noNullPrototype: true })
  .filter((given) => Object.keys(given).length > 0 && !(given.nominal > given.max));
const statedPolicy = fc.record(
  { QUERY: limits, SUBMISSION: limits, OTHER: limits },
  { requiredKeys: [], noNullPrototype: true },
);

describe("reading a policy", () => {
  it.each([
    ["the whole line", LINE],
    ["a bare value", "QUERY[max=50 nominal=15 throttle=100] SUBMISSION[max=200]"],
    ["a quoted value", '"QUERY[max=50 nominal=15 throttle=100] SUBMISSION[max=200]"'],
    ["any order, case and spacing", "submission [ MAX = 200 ]Query[\nthrottle=100\tnominal =15\nmax= 50]"],
    ["a line without quotes", "proxyd_policies = QUERY[max=50 nominal=15 throttle=100] SUBMISSION[max=200]"],
    ["a file with a byte order mark and CRLF", `\ufeffBegin Parameters\r\n${LINE} # tuned\r\nEnd Parameters\r\n`],
    [
      "a file with an old line commented out",
      `Begin Parameters\n#PROXYD_POLICIES="OTHER[max=1]" \\\n${LINE}\nEnd Parameters`,
    ],
    ["continued lines", 'PROXYD_POLICIES="QUERY[max=50 \\\r\n nominal=15 throttle=100]\\\n SUBMISSION[max=200]"'],
  ])("understands %s", (_name, text) => {
    expect(parsePolicy(text)).toMatchObject({ stated: STATED, found: true, problems: [] });
  });

  it("reads MAX_CONCURRENT_QUERY from a file that has no policy", () => {
    const parsed = parsePolicy("Begin Parameters\nMAX_CONCURRENT_QUERY = 80 # busy\nEnd Parameters\n");
    expect(parsed).toEqual({
      stated: {},
      maxConcurrentQuery: 80,
      found: false,
      isFile: true,
      complete: true,
      problems: [],
    });
  });

  it.each([
    ["", { max: 100, nominal: 50, throttle: 1 }],
    ["QUERY[]", { max: 100, nominal: 50, throttle: 1 }],
    ["QUERY[max=20]", { max: 20, nominal: 20, throttle: 1 }],
    ["QUERY[max=300]", { max: 300, nominal: 50, throttle: 1 }],
    ["QUERY[nominal=70]", { max: 100, nominal: 70, throttle: 1 }],
    ["QUERY[nominal=150]", { max: 150, nominal: 150, throttle: 1 }],
  ])("fills in the defaults of '%s'", (text, expected) => {
    expect(resolvePolicy(parsePolicy(text).stated).QUERY).toEqual(expected);
  });

  it.each([
    ["QUERY[max=5 nominal=6]", "Line 1, column 21: QUERY has nominal=6, which is above its max of 5"],
    [
      'MAX_CONCURRENT_QUERY=9\r\nPROXYD_POLICIES="OTHER[\\\n max=10]"',
      "Line 3, column 6: OTHER has max=10, which is above MAX_",
    ],
    ["QUERI[max=5]", 'Line 1, column 1: "QUERI" is not a category'],
    ["__proto__[max=5]", 'column 1: "__proto__" is not a category'],
    ["max=5", 'column 1: "max" is not a category'],
    ["QUERY[] query[]", "column 9: QUERY is given twice"],
    ["QUERY[most=5]", 'column 7: "most" is not an attribute'],
    ["QUERY[max=5 MAX=5]", "column 13: QUERY max is given twice"],
    ...["0", "-1", "1.5", "1e3", "ten", "5,", "2147483648"].map((bad) => [
      `QUERY[max=${bad}]`,
      `column 11: max must be a whole number from 1 to 2147483647, not "${bad}"`,
    ]),
    ["QUERY[max= nominal=3]", "column 10: max must be a whole number"],
    ["QUERY[max 5]", 'column 7: Expected "=" after max'],
    ["QUERY max=5", 'column 1: Expected "[" after QUERY'],
    ["QUERY[max=5", "column 6: The bracket after QUERY is never closed"],
    ["QUERY[max=5 OTHER[max=2]", "column 6: The bracket after QUERY is never closed"],
    ["QUERY[max=5]]", 'column 13: "]" does not belong here'],
    ['PROXYD_POLICIES="QUERY[max=5]\nOTHER[max=2]"', "column 17: This quote is never closed"],
    ['PROXYD_POLICIES="QUERY[max=5]" OTHER[max=2]', 'column 32: "OTHER[max=2]" does not belong here'],
    ['PROXYD_POLICIES "QUERY[max=5]"', 'Expected "=" after PROXYD_POLICIES'],
    ['PROXYD_POLICY="QUERY[max=5]"', '"PROXYD_POLICY" looks like PROXYD_POLICIES'],
    [`${LINE}\n${LINE}`, "Line 2, column 1: PROXYD_POLICIES is given twice"],
    [`Begin Parameters\nEnd Parameters\n${LINE}`, "Line 3, column 1: PROXYD_POLICIES must stand between"],
    ["MAX_CONCURRENT_QUERY=lots", "column 22: MAX_CONCURRENT_QUERY must be a whole number"],
    ["Q\0U\0", "holds NUL bytes"],
  ])("says where %j is wrong", (text, message) => {
    expect(parsePolicy(text).problems.map((problem) => describeProblem(problem))).toEqual([
      expect.stringContaining(message),
    ]);
  });

  it("finds no policy in an empty file", () => {
    expect(parsePolicy("\n# nothing yet\n")).toMatchObject({ found: false, isFile: false, problems: [] });
  });

  it("reports several mistakes at once, and a bounded number of them", () => {
    expect(parsePolicy("QUERY[mix=1 nominal=0] OTHR[]").problems).toHaveLength(3);
    expect(parsePolicy("X[]".repeat(300_000)).problems).toHaveLength(20);
    expect(parsePolicy(" ".repeat(1_000_001)).problems[0].message).toContain("longer than 1,000,000");
  });

  it("reads back whatever it prints", () => {
    fc.assert(
      fc.property(statedPolicy, (stated) => {
        for (const text of [printLine(stated), printValue(stated)]) {
          const parsed = parsePolicy(text);
          expect([parsed.stated, parsed.problems]).toEqual([stated, []]);
        }
      }),
      { seed: 1 },
    );
  });

  it("never throws, and points inside the text", () => {
    const piece = fc.constantFrom(
      "QUERY",
      "other",
      "max",
      "nominal",
      "[",
      "]",
      "=",
      "7",
      "9",
      " ",
      "\n",
      "\\",
      "#",
      '"',
      "PROXYD_POLICIES",
    );
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 25 }), (text) =>
        parsePolicy(text).problems.every(({ offset, length }) => offset + length <= text.length),
      ),
      { seed: 2, numRuns: 2000 },
    );
  });
});

describe("writing a policy back", () => {
  const write = (text, stated) => Buffer.from(writePolicy(Buffer.from(text, "latin1"), stated)).toString("latin1");
  const OTHER = { OTHER: { max: 3 } };

  it("changes the value and no other byte, whatever the comments are encoded in", () => {
    const file = (given) =>
      `\xef\xbb\xbfBegin Parameters\r\n# \x95\x5c\r\n  proxyd_policies = ${given}  # caf\xe9\r\nA_B=1\nEnd Parameters`;
    expect(write(file('"QUERY[max=5] \\\r\n  SUBMISSION[max=2]"'), OTHER)).toBe(file('"OTHER[max=3]"'));
  });

  it("keeps the comments inside a value that is continued over several lines", () => {
    const written = write('PROXYD_POLICIES="QUERY[max=5] \\ # bjobs\r\n OTHER[max=1] \\ # rest\r\n"\r\nA_B=1', OTHER);
    expect(written).toBe('PROXYD_POLICIES="OTHER[max=3]"  # bjobs\r\n  # rest\r\nA_B=1');
    expect(parsePolicy(written).stated).toEqual(OTHER);
  });

  it("adds the setting inside the section, with the file's line ending", () => {
    expect(write("Begin Parameters\r\nA_B=1\r\n End Parameters\r\n# end", OTHER)).toBe(
      'Begin Parameters\r\nA_B=1\r\nPROXYD_POLICIES="OTHER[max=3]"\r\n End Parameters\r\n# end',
    );
    expect(write("A_B=1", OTHER)).toBe('A_B=1\nPROXYD_POLICIES="OTHER[max=3]"\n');
  });

  it("leaves a file alone when it already says the same", () => {
    expect(write(LINE, STATED)).toBe(LINE);
    expect(write("A_B=1", {})).toBe("A_B=1");
  });

  it("gives a file that reads back as the new policy", () => {
    fc.assert(
      fc.property(statedPolicy, statedPolicy, (before, after) => {
        const written = write(`Begin Parameters\n${printLine(before)}\nEnd Parameters\n`, after);
        expect(parsePolicy(written).stated).toEqual(after);
      }),
      { seed: 3 },
    );
  });
});

describe("the sentence", () => {
  it("tells the three stages in both languages", () => {
    expect(describeLimits("QUERY", STATED.QUERY)).toBe(
      "The first 15 queries start at once, then one every 100 ms, up to 50.",
    );
    expect(describeLimits("QUERY", STATED.QUERY, "ja")).toContain("最初の 15 件をすぐに開始し、その後は 100 ms ごとに");
  });

  it("leaves the throttle out where it can never act", () => {
    expect(describeLimits("OTHER", { max: 1, nominal: 1, throttle: 9 })).toBe(
      "One other request runs at a time; any more are refused.",
    );
  });

  it("gives each daemon's share", () => {
    expect(describeShare(STATED.QUERY, 2)).toContain("starts 7 at once, then one every 200 ms; the maximum of 50");
  });
});

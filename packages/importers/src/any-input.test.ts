import { applyEdits, EMPTY_POLICY_SET, editsSchema, listErrors, poolsSchema, timedRequestSchema } from "@usher/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ImportError } from "./import-error.ts";
import { parseOptions } from "./options/parse-options.ts";
import { mergeInventory } from "./status/merge-inventory.ts";
import { parseInventory } from "./status/parse-status.ts";
import { CSV, DEBUG_LOG, lsbRecord, RLM_DEBUG_LOG, RLM_REPORT_LOG, read, SACCT } from "./testing/histories.ts";
import { DSLS_REPORT, LMX_REPORT, LSDYNA_REPORT, SUITE_FILE, TOKEN_FILE } from "./testing/other-managers.ts";
import { LICENCE_FILE, LICENCE_LIST, lmstat, OPTIONS_FILE, RLMSTAT, users } from "./testing/reports.ts";

const LMSTAT = lmstat(
  `${users("solver", 4, 2)} ana n01 n01 (v1.0) (a/2100 1), start Fri 12/31 23:00, 2 licenses`,
  "2100@a,2100@b,2100@c",
);
const RUNS = { seed: 20270301, numRuns: 200 };
const TOKENS = [
  "\0",
  "\n",
  "\r",
  '"',
  "|",
  ",",
  ":",
  "@",
  "(",
  ")",
  " ",
  "0",
  "-1",
  "1e99",
  "9".repeat(30),
  "__proto__",
  "\ud800",
];

/** A good file with a few stretches replaced. */
const damaged = (text) =>
  fc
    .array(
      fc.tuple(fc.nat(text.length), fc.nat(12), fc.oneof(fc.constantFrom(...TOKENS), fc.string({ unit: "binary" }))),
      { maxLength: 5 },
    )
    .map((edits) =>
      edits.reduce((result, [at, length, insert]) => result.slice(0, at) + insert + result.slice(at + length), text),
    );

function unlessRefused(parse) {
  try {
    return parse();
  } catch (error) {
    expect(error).toBeInstanceOf(ImportError);
  }
}

function checkInventory(text) {
  const inventory = unlessRefused(() => parseInventory(text));
  if (inventory) expect(poolsSchema.safeParse(mergeInventory([], inventory).pools).error).toBeUndefined();
}

function checkHistory(text) {
  const files = [text, text.slice(0, 20_000)].map((each, name) => ({ name: `${name}`, text: each }));
  for (const input of [text, files]) {
    const requests = unlessRefused(() => read(input, { timeZone: "Europe/Berlin" }))?.requests ?? [];
    for (const request of requests.slice(0, 20)) expect(timedRequestSchema.safeParse(request).error).toBeUndefined();
  }
}

function checkOptions(text) {
  const { edits = [] } =
    unlessRefused(() => parseOptions(text, { vendor: "acme", projects: true, current: EMPTY_POLICY_SET })) ?? {};
  expect(editsSchema.safeParse(edits).error).toBeUndefined();
  expect(listErrors(applyEdits(EMPTY_POLICY_SET, edits))).toEqual([]);
}

describe.each([
  ["lmstat", LMSTAT, checkInventory],
  ["rlmstat", RLMSTAT, checkInventory],
  ["LM-X's report", LMX_REPORT, checkInventory],
  ["DSLS's report", `connect lic9 4084\n${DSLS_REPORT.replace(/.*\n/, "")}`, checkInventory],
  ["LS-DYNA's report", LSDYNA_REPORT, checkInventory],
  ["a suite", SUITE_FILE, checkInventory],
  ["tokens", TOKEN_FILE, checkInventory],
  ["a debug log", DEBUG_LOG, checkHistory],
  ["a licence file", LICENCE_FILE, checkInventory],
  ["lmstat -i", LICENCE_LIST, checkInventory],
  ["an options file", OPTIONS_FILE, checkOptions],
  ["an RLM debug log", RLM_DEBUG_LOG, checkHistory],
  ["an RLM report log", RLM_REPORT_LOG, checkHistory],
  ["lsb.acct", lsbRecord() + lsbRecord({ id: 8, start: null }), checkHistory],
  ["sacct", SACCT, checkHistory],
  ["CSV", CSV, checkHistory],
])("%s", (_, good, check) => {
  it("is read or refused, however it is damaged", () => {
    fc.assert(
      fc.property(fc.oneof({ arbitrary: damaged(good), weight: 5 }, fc.string({ unit: "binary" })), check),
      RUNS,
    );
  }, 60_000);

  // A pattern that backtracks, or a quadratic loop, would take hours on these.
  it("is read or refused when any short stretch of it repeats many times", () => {
    const stretched = fc
      .tuple(fc.nat(good.length), fc.integer({ min: 1, max: 6 }), fc.constantFrom(150, 50_000))
      .map(([at, length, times]) => good.slice(0, at) + good.slice(at, at + length).repeat(times) + good.slice(at));
    fc.assert(fc.property(stretched, check), { ...RUNS, numRuns: RUNS.numRuns / 8 });
  }, 120_000);
});

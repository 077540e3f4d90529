import { poolsSchema } from "@usher/engine";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ImportError } from "./import-error.ts";
import { parseInventory } from "./status/inventory.ts";
import { mergeInventory } from "./status/merge-inventory.ts";
import { CSV, DEBUG_LOG, read, SACCT } from "./testing/histories.ts";
import { lmstat, RLMSTAT, users } from "./testing/reports.ts";

const LMSTAT = lmstat(
  `${users("solver", 4, 2)} ana n01 n01 (v1.0) (a/2100 1), start Fri 12/31 23:00, 2 licenses`,
  "2100@a,2100@b,2100@c",
);
const RUNS = { seed: 20270301, numRuns: 400 };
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
  for (const request of unlessRefused(() => read(text, { timeZone: "Europe/Berlin" }))?.requests ?? []) {
    expect(
      [request.atMs, request.queueMs ?? 0, request.durationMs - 1, request.seats - 1].every(
        (n) => Number.isSafeInteger(n) && n >= 0,
      ),
    ).toBe(true);
    expect([request.vendor, request.feature, request.user, request.clientHost]).not.toContain("");
  }
}

describe.each([
  ["lmstat", LMSTAT, checkInventory],
  ["rlmstat", RLMSTAT, checkInventory],
  ["a debug log", DEBUG_LOG, checkHistory],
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
    fc.assert(fc.property(stretched, check), { ...RUNS, numRuns: 60 });
  }, 120_000);
});

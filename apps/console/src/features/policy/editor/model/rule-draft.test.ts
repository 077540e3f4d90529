import { reservationSchema, ruleSchema } from "@usher/engine";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { allOf, anyReservation, anyRule, compare, nested, user } from "../testing/documents.ts";
import { editTree } from "./edit-tree.ts";
import { readDocument } from "./read-document.ts";
import { toDocument, toDraft, toJson } from "./rule-draft.ts";

vi.setConfig({ testTimeout: 120_000 });

describe.each([
  ["rule", anyRule, ruleSchema],
  ["reservation", anyReservation, reservationSchema],
])("any valid %s", (kind, arbitrary, schema) => {
  const holds = (check) => fc.assert(fc.property(arbitrary, check), { seed: 2, numRuns: 300 });

  test("is saved again as the very same JSON", () => {
    holds((input) => {
      const stored = schema.parse(input);
      expect(toJson(toDraft(kind, stored))).toBe(JSON.stringify(stored, null, 2));
    });
  });

  test("can be pasted with its defaults left out", () => {
    holds((input) => {
      expect(toDocument(readDocument(kind, input))).toEqual(schema.parse(input));
    });
  });
});

test("a root that is a bare comparison becomes an All Of once it has company", () => {
  const draft = toDraft("rule", { when: user("ana") });
  const added = editTree(draft.when, { do: "add", id: draft.when.root, condition: user("bo") });
  expect(toDocument({ ...draft, when: added.tree }).when).toEqual(allOf(user("ana"), user("bo")));
});

test("a half-written draft is read back from its JSON with its blanks", () => {
  const draft = toDraft("rule", {
    priority: Number.NaN,
    effectiveTo: "incomplete",
    when: allOf(compare("user", "eq"), compare("userSeats", "gt"), compare("userSeats", "in", [1, "x"]), allOf()),
    then: [
      { kind: "Cascade", params: { servers: ["", { target: "a", maxSeats: undefined }] } },
      { kind: "Throttle", params: { maxPerSecond: Number.NaN } },
      { kind: "SendTo" },
      { kind: "Limit", params: { pct: undefined } },
    ],
  });
  expect(toDocument(readDocument("rule", JSON.parse(toJson(draft))))).toEqual(toDocument(draft));
});

test("a licence path in pasted JSON is turned round", () => {
  const draft = readDocument("rule", { then: [{ kind: "Prefer", params: { target: "27000@lic01" } }] });
  expect(toDocument(draft).then).toEqual([{ kind: "Prefer", params: { target: "lic01:27000" } }]);
});

test.each([
  ["a misspelt key", { prority: 1 }],
  ["a reservation's key", { seats: 1 }],
  ["an operator of another type", { when: compare("userSeats", "matches", 1) }],
  ["a value of another type", { when: compare("user", "eq", ["ana"]) }],
  ["a parameter of another action", { then: [{ kind: "Deny", params: { target: "a" } }] }],
  [
    "two thresholds",
    { then: [{ kind: "Cascade", params: { servers: [{ target: "a", maxSeats: 1, maxUsagePct: 1 }] } }] },
  ],
  ["a limit in both seats and percent", { then: [{ kind: "Limit", params: { seats: 1, pct: 1 } }] }],
  ["33 levels", { when: nested(33, user("ana")) }],
  ["3,000 levels", { when: nested(3000, user("ana")) }],
  ["2,001 conditions", { when: allOf(...Array(2001).fill(user("ana"))) }],
  ["no object at all", null],
])("JSON with %s is refused, so that nothing is dropped", (_, input) => {
  expect(readDocument("rule", input)).toBeUndefined();
});

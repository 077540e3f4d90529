import { expect, test } from "vitest";
import { draftEdits, undoEdits } from "./edits.ts";
import { mergeDocuments, UNKNOWN_BASE } from "./merge.ts";

function merged(base, mine, theirs, side = "mine") {
  const { value, differences } = mergeDocuments({ base, mine, theirs }, () => side);
  return {
    value,
    clashes: differences.filter(({ changedBy }) => changedBy === "clash").map(({ path }) => path.join()),
  };
}

const is = (fact, value) => ({ type: "compare", fact, op: "eq", value });
const rule = { id: "x", description: "old", priority: 100, when: is("user", "ana") };
const pool = (...servers) => ({ vendor: "MLM", feature: "MATLAB", servers });
const [a, b, c] = ["a", "b", "c"].map((id) => ({ id, total: 10 }));

test("changes to different fields are all kept, a rename and a removal included", () => {
  const { description: _, ...bare } = rule;
  expect(merged(rule, { ...rule, priority: 5 }, { ...bare, id: "y" })).toEqual({
    value: { ...bare, id: "y", priority: 5 },
    clashes: [],
  });
});

test("a condition is one field, so that no rule arises that nobody wrote", () => {
  const [mine, theirs] = [is("user", "bo"), is("queue", "ana")].map((when) => ({ ...rule, when }));
  expect(merged(rule, mine, theirs, "theirs")).toEqual({ value: theirs, clashes: ["when"] });
});

test("a pool merges server by server and field by field, in the order of whoever moved one", () => {
  const mine = pool({ ...b, costPerSeatHour: 2 }, a);
  expect(merged(pool(a, b), mine, pool(a, { ...b, total: 20 }, c))).toEqual({
    value: pool({ id: "b", total: 20, costPerSeatHour: 2 }, a, c),
    clashes: [],
  });
});

test.each([
  ["a server that one removes and the other changes", pool(a, c), pool(a, { ...b, total: 1 }, c), "servers,b"],
  ["two different orders", pool(b, a, c), pool(a, c, b), "servers"],
  ["a deletion and a change", null, pool(a), ""],
])("%s clash", (_, mine, theirs, path) => {
  expect(merged(pool(a, b, c), mine, theirs).clashes).toEqual([path]);
});

test("a list keeps what either added, and loses what either removed", () => {
  const list = (...values) => ({ id: "l", values });
  expect(merged(list("ana", "bo"), list("ana", "bo", "cy"), list("bo", "di")).value).toEqual(list("bo", "di", "cy"));
});

test("without a base, the choice is between whole versions", () => {
  expect(merged(UNKNOWN_BASE, { ...rule, priority: 5 }, rule).clashes).toEqual([""]);
});

test("undoing a rename is a rename back", () => {
  const renamed = { ...rule, id: "y" };
  expect(undoEdits(draftEdits("rule", { document: rule, version: 1 }, renamed), 2)).toEqual([
    { kind: "rule", id: "y", value: null, base: renamed, version: 2 },
    { kind: "rule", id: "x", value: rule, base: null, version: 2, renamedFrom: "y" },
  ]);
});

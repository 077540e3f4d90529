import { expect, test } from "vitest";
import { compare } from "../testing/documents.ts";
import { settled, withFact, withOperator } from "./comparison.ts";
import { withSeveral } from "./tree-condition.ts";

test("a fact of another type resets the operator and the value, and one of the same type keeps them", () => {
  const pattern = compare("user", "matches", "a*");
  expect(withFact(pattern, "seatsRequested")).toEqual(compare("seatsRequested", "eq"));
  expect(withFact(pattern, "serverHealthy")).toEqual(compare("serverHealthy", "eq", true));
  expect(withFact(pattern, "queue")).toEqual(compare("queue", "matches", "a*"));
});

test("a blank is a value of queue, and is not carried over to user as one", () => {
  expect(withFact(compare("user", "eq"), "queue").value).toBe("");
  expect(withFact(compare("queue", "eq", ""), "user").value).toBeUndefined();
});

test("a value survives the change to a list and back, 0 included", () => {
  const list = withOperator(compare("poolFreeSeats", "lt", 0), "in");
  expect(list.value).toEqual([0]);
  expect(withOperator(list, "gt").value).toBe(0);
  expect(withOperator(compare("poolFreeSeats", "lt"), "in").value).toEqual([]);
});

test("what is still being typed counts as the last value, as a number only in a list of numbers", () => {
  expect(settled({ ...compare("seatsRequested", "in", [1, 2]), typing: " １６" })).toEqual(
    compare("seatsRequested", "in", [1, 2, 16]),
  );
  expect(settled({ ...compare("user", "in", []), typing: "007" }).value).toEqual(["007"]);
  expect(settled({ ...compare("seatsRequested", "in", [1]), typing: " " }).value).toEqual([1]);
});

test.each([[["a", "b", "c"]], [{ list: "staff" }]])("%j survives a walk through the other operators", (value) => {
  const start = compare("user", "in", value);
  expect(settled(["ne", "eq", "matches", "ne", "in"].reduce(withOperator, start))).toEqual(start);
  expect(Object.keys(settled(withOperator(start, "ne")))).toEqual(Object.keys(start));
});

test("several pasted values become what the operator meant", () => {
  const oneOf = compare("user", "in", ["cy", "di"]);
  const pasted = (op, values = ["cy", "di"], fact = "user") => withSeveral(compare(fact, op), values);
  expect([pasted("eq"), pasted("matches"), pasted("ne")]).toEqual([oneOf, oneOf, { type: "not", items: [oneOf] }]);
  expect(pasted("eq", ["1", "2"], "seatsRequested").value).toEqual([1, 2]);
  expect(pasted("matches", ["c*", "di"])).toBeUndefined();
});

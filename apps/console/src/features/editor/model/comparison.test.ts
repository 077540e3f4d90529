import { expect, test } from "vitest";
import { compare } from "../testing/documents.ts";
import { settled, withFact, withOperator } from "./comparison.ts";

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

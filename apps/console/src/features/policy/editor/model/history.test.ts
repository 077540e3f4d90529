import { expect, test } from "vitest";
import { record, redo, startHistory, undo } from "./history.ts";

const type = (history, text, field, atMs) => record(history, text, { field, atMs });

test("a run of typing is one step, which another field or a pause ends", () => {
  let history = startHistory("");
  for (const key of [
    ["a", "id", 0],
    ["an", "id", 1500],
    ["ana", "id", 3000],
    ["ana 1", "priority", 3100],
    ["ana 10", "priority", 9000],
  ]) {
    history = type(history, ...key);
  }
  expect(history.past).toEqual(["", "ana", "ana 1"]);
});

test("typing after an undo starts a new step and drops what could be redone", () => {
  const undone = undo(type(record(startHistory(""), "a"), "ab", "id", 0));
  expect(redo(undone).present).toBe("ab");
  expect(type(undone, "ac", "id", 1)).toMatchObject({ past: ["", "a"], present: "ac", future: [] });
});

test("only the last 200 steps are kept", () => {
  const history = Array.from({ length: 500 }).reduce((before, _, index) => record(before, index + 1), startHistory(0));
  expect([history.past.length, history.past[0]]).toEqual([200, 300]);
});

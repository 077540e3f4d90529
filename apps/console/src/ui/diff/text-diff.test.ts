import { expect, it } from "vitest";
import { jsonDiff, wordDiff } from "./text-diff.ts";

it("marks only the words that changed, also where no spaces part them", () => {
  const changed = (before, after) => wordDiff(before, after).filter(({ change }) => change);
  expect(changed("fill lic01 to 80%.", "fill lic01 to 90%.").map(({ text }) => text)).toEqual(["80", "90"]);
  expect(changed("リクエストを拒否", "リクエストを許可")).toEqual([
    { text: "拒否", change: "removed" },
    { text: "許可", change: "added" },
  ]);
});

it("shows an added document whole, and folds the lines far from a change", () => {
  expect(jsonDiff(undefined, { a: 1 })).toEqual([{ text: '+ {\n+   "a": 1\n+ }', change: "added" }]);
  const values = Array.from({ length: 100 }, (_, index) => index);
  const lines = jsonDiff(values, values.with(50, -1)).flatMap(({ text }) => text.split("\n"));
  expect(lines.slice(7, 9)).toEqual(["-   50,", "+   -1,"]);
  expect(lines).toHaveLength(16);
});

it("shows both sides whole where they have too little in common", () => {
  const values = (prefix) => Array.from({ length: 10_000 }, (_, index) => `${prefix}${index}`);
  expect(jsonDiff(values("a"), values("b")).map(({ change }) => change)).toEqual(["removed", "added"]);
});

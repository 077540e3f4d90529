import { expect, it } from "vitest";
import { csvLine } from "./csv.ts";

it.each([
  [" =1+1", "' =1+1"],
  ["\u3000＝1+1", "'\u3000＝1+1"],
  ["\u200b@SUM(A1)", "'\u200b@SUM(A1)"],
  ["a; =1+1", `"a;' =1+1"`],
  ["a\r\n -1+1", `"a\r\n' -1+1"`],
  ["ana\u001b[2J", "ana\\u001b[2J"],
  ["ana\u202egnp", "ana\\u202egnp"],
  ["a - b", "a - b"],
])("writes %j as text", (cell, written) => {
  expect(csvLine([cell, -1])).toBe(`${written},-1\r\n`);
});

import { expect, test } from "vitest";
import { eachRow } from "./read-table.ts";

test("rows keep their line numbers across a run of blank lines longer than a piece", () => {
  const rows = [];
  const text = `\n a,b\n${" \n".repeat(400_000)}c,d\n${"\n".repeat(400_000)}`;
  eachRow(text, { delimiter: ",", quoted: true }, ({ line, cells }) => rows.push([line, ...cells]));
  expect(rows).toEqual([
    [2, "a", "b"],
    [400_003, "c", "d"],
  ]);
});

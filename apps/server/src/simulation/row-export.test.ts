import { expect, it } from "vitest";
import { csvRows } from "./row-export.ts";

it.each([
  ["ana", "ana"],
  ["設計 二課", "設計 二課"],
  ["a,b", '"a,b"'],
  ['say "hi"', '"say ""hi"""'],
  ["two\nlines", '"two\nlines"'],
  ["=1+1", "'=1+1"],
  ["-2", "'-2"],
  ["＠cell", "'＠cell"],
  ["\tx", `"'\tx"`],
  ["\t=1", `"'\t'=1"`],
  ['bo;"+2', `"bo;""'+2"`],
  ["ana@n01", "ana@n01"],
])("writes the user %j as the cell %j", (user, cell) => {
  const request = { atMs: 0, vendor: "v", feature: "f", user, clientHost: "h", groups: [], queue: "", seats: 1 };
  expect(csvRows([{ index: 0, request, saved: { outcome: "Admitted", server: "a:1", waitMs: 0 } }], 0)).toBe(
    `0,1970-01-01T00:00:00.000Z,v,f,${cell},h,,,,1,,Admitted,a:1,0,,,,,,,,,,false,,\r\n`,
  );
});

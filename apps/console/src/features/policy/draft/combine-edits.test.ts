import { expect, it } from "vitest";
import { foldEdits, withoutEdits } from "./combine-edits.ts";
import { draftEdits } from "./edits.ts";

const edits = [
  { kind: "rule", id: "old" },
  { kind: "rule", id: "new", renamedFrom: "old" },
  { kind: "list", id: "old" },
];

it.each(["old", "new"])("drops both edits of a rename by its %s id, and no other kind's", (id) => {
  expect(withoutEdits(edits, [{ kind: "rule", id }])).toEqual([edits[2]]);
});

it("drops the edit of a document that is being renamed", () => {
  expect(withoutEdits(edits, [{ kind: "list", id: "staff", renamedFrom: "old" }])).toEqual(edits.slice(0, 2));
});

const list = (id) => ({ id, values: [] });
const rename = (from, to, version = 0) => draftEdits("list", { document: list(from), version }, list(to));

it("leaves one document when a proposed new one is renamed", () => {
  expect(foldEdits(draftEdits("list", undefined, list("a")), rename("a", "b"))).toEqual([
    { kind: "list", id: "b", value: list("b"), version: null },
  ]);
});

it("makes one rename of two, and none of a rename that is taken back", () => {
  expect(foldEdits(rename("a", "b", 7), rename("b", "c"))).toMatchObject([
    { id: "a", value: null, version: 7 },
    { id: "c", version: null, renamedFrom: "a" },
  ]);
  expect(foldEdits(rename("a", "b", 7), rename("b", "a"))).toEqual([
    { kind: "list", id: "a", value: list("a"), version: 7 },
  ]);
});

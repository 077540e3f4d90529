import { expect, it } from "vitest";
import { withoutEdits } from "./combine-edits.ts";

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

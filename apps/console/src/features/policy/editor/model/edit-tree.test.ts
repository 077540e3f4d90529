import { LIMITS } from "@usher/engine";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { allOf, anyCondition, anyOf, nested, not, user } from "../testing/documents.ts";
import { editTree } from "./edit-tree.ts";
import { groupItems, nestingHeight, subtreeIds } from "./tree.ts";
import { nodeAt, toCondition, toTree } from "./tree-condition.ts";

vi.setConfig({ testTimeout: 120_000 });

const [a, b, c] = ["a", "b", "c"].map(user);
const at = (tree, ...indexes) =>
  nodeAt(
    tree,
    indexes.flatMap((index) => ["items", String(index)]),
  );

test("stepping down visits every place: into a group, through it and out again", () => {
  let tree = toTree(allOf(a, anyOf(b), c));
  const id = at(tree, 0);
  for (const expected of [allOf(anyOf(a, b), c), allOf(anyOf(b, a), c), allOf(anyOf(b), a, c), allOf(anyOf(b), c, a)]) {
    ({ tree } = editTree(tree, { do: "step", id, by: 1 }));
    expect(toCondition(tree)).toEqual(expected);
  }
  expect(editTree(tree, { do: "step", id, by: 1 })).toEqual({ refused: "atTheEdge" });
});

test("a group cannot be moved into itself or into a group inside it", () => {
  const tree = toTree(allOf(anyOf(not(a))));
  for (const parent of [at(tree, 0), at(tree, 0, 0)]) {
    expect(editTree(tree, { do: "move", id: at(tree, 0), to: { parent, index: 0 } })).toEqual({
      refused: "intoItself",
    });
  }
});

test("a move may reach the depth limit and may not pass it", () => {
  const moveInto = (levels) => {
    const tree = toTree(allOf(nested(levels, a), anyOf(b)));
    return editTree(tree, { do: "move", id: at(tree, 0), to: { parent: at(tree, 1), index: 0 } });
  };
  const { tree } = moveInto(LIMITS.depth - 2);
  expect(nestingHeight(tree, tree.root)).toBe(LIMITS.depth);
  expect(moveInto(LIMITS.depth - 1)).toEqual({ refused: "tooDeep" });
});

test("a group too tall to enter its neighbour steps over it", () => {
  const tall = nested(LIMITS.depth - 1, a);
  const tree = toTree(allOf(tall, anyOf(b)));
  expect(toCondition(editTree(tree, { do: "step", id: at(tree, 0), by: 1 }).tree)).toEqual(allOf(anyOf(b), tall));
});

test("neither adding nor duplicating passes the limit on conditions", () => {
  const tree = toTree(allOf(...Array(LIMITS.conditions).fill(a)));
  expect(editTree(tree, { do: "add", id: tree.root, condition: b })).toEqual({ refused: "tooManyConditions" });
  expect(editTree(tree, { do: "duplicate", id: at(tree, 5) })).toEqual({ refused: "tooManyConditions" });
});

test("typing in one row leaves every other node the same object", () => {
  const before = toTree(allOf(a, anyOf(b, c)));
  const id = at(before, 1, 0);
  const { tree } = editTree(before, { do: "compare", id, comparison: user("bo") });
  expect([...tree.nodes.keys()].filter((each) => tree.nodes.get(each) !== before.nodes.get(each))).toEqual([id]);
});

test("any run of edits leaves one whole tree, and never changes an earlier one", () => {
  const anyEdit = fc.tuple(
    fc.constantFrom("add", "duplicate", "remove", "move", "step"),
    fc.nat(),
    fc.nat(),
    fc.nat(3),
  );
  const property = fc.property(
    anyCondition(),
    fc.array(anyEdit, { minLength: 10, maxLength: 30 }),
    (condition, edits) => {
      let tree = toTree(condition);
      for (const [what, node, other, index] of edits) {
        const ids = [...tree.nodes.keys()];
        const before = structuredClone(tree);
        const to = { parent: ids[other % ids.length], index };
        const outcome = editTree(tree, {
          do: what,
          id: ids[node % ids.length],
          to,
          by: index % 2 ? 1 : -1,
          condition: index % 2 ? a : not(),
        });
        expect(tree).toEqual(before);
        tree = outcome.tree ?? tree;
        const reached = subtreeIds(tree, tree.root);
        expect(reached.toSorted()).toEqual([...tree.nodes.keys()].toSorted());
        expect(tree.parents).toEqual(new Map(reached.flatMap((id) => groupItems(tree, id).map((item) => [item, id]))));
        if (what === "move" || what === "step") expect(tree.nodes.size).toBe(before.nodes.size);
      }
    },
  );
  fc.assert(property, { seed: 17, numRuns: 60 });
});

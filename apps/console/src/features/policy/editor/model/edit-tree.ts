import { type GroupType, LIMITS } from "@usher/engine";
import type { Comparison } from "./comparison.ts";
import {
  findPosition,
  groupItems,
  isGroup,
  leavesIn,
  type NodeId,
  nestingHeight,
  pathToRoot,
  subtreeIds,
  type Tree,
  type TreePosition,
} from "./tree.ts";
import { type LooseCondition, type Nodes, plant, toCondition } from "./tree-condition.ts";

export type TreeCommand =
  | { do: "add" | "replace"; id: NodeId; condition: LooseCondition }
  | { do: "compare"; id: NodeId; comparison: Comparison }
  | { do: "regroup"; id: NodeId; type: GroupType }
  | { do: "duplicate" | "remove"; id: NodeId }
  | { do: "move"; id: NodeId; to: TreePosition }
  | { do: "step"; id: NodeId; by: -1 | 1 };

type TreeRefusal = "tooDeep" | "tooManyConditions" | "intoItself" | "atTheEdge" | "noSuchPosition";

/** `focus` is the node that the person will want next. */
export type TreeChange = { tree: Tree; focus?: NodeId } | { refused: TreeRefusal };

function copyTree(tree: Tree): Tree & Nodes {
  return { ...tree, nodes: new Map(tree.nodes), parents: new Map(tree.parents) };
}

function splice(tree: Tree & Nodes, { parent, index }: TreePosition, removed: number, ...added: NodeId[]): void {
  const group = tree.nodes.get(parent);
  if (group === undefined || group.type === "compare") return;
  tree.nodes.set(parent, { ...group, items: group.items.toSpliced(index, removed, ...added) });
  for (const id of added) tree.parents.set(id, parent);
}

function withinLimits(tree: Tree, placed: NodeId): TreeChange {
  if (pathToRoot(tree, placed).length - 1 + nestingHeight(tree, placed) > LIMITS.depth) return { refused: "tooDeep" };
  if (leavesIn(tree, tree.root) > LIMITS.conditions) return { refused: "tooManyConditions" };
  return { tree, focus: placed };
}

function insert(before: Tree, at: TreePosition, condition: LooseCondition): TreeChange {
  if (!isGroup(before, at.parent)) return { refused: "noSuchPosition" };
  const tree = copyTree(before);
  const id = plant(tree, condition);
  splice(tree, at, 0, id);
  return withinLimits(tree, id);
}

function remove(before: Tree, id: NodeId, from: TreePosition): { tree: Tree; focus: NodeId } {
  const tree = copyTree(before);
  splice(tree, from, 1);
  for (const gone of subtreeIds(before, id)) {
    tree.nodes.delete(gone);
    tree.parents.delete(gone);
  }
  const left = groupItems(tree, from.parent);
  return { tree, focus: left[from.index] ?? left.at(-1) ?? from.parent };
}

function move(before: Tree, id: NodeId, from: TreePosition, to: TreePosition): TreeChange {
  if (!isGroup(before, to.parent)) return { refused: "noSuchPosition" };
  if (pathToRoot(before, to.parent).includes(id)) return { refused: "intoItself" };
  const index = to.parent === from.parent && to.index > from.index ? to.index - 1 : to.index;
  if (to.parent === from.parent && index === from.index) return { tree: before, focus: id };
  const tree = copyTree(before);
  splice(tree, from, 1);
  splice(tree, { parent: to.parent, index }, 0, id);
  return withinLimits(tree, id);
}

/** One line up or down the page: into a neighbouring group, past a comparison, or out of its own group. */
function step(tree: Tree, id: NodeId, from: TreePosition, by: -1 | 1): TreeChange {
  const beyond = ({ parent, index }: TreePosition): TreePosition => ({ parent, index: by < 0 ? index : index + 1 });
  const neighbour = groupItems(tree, from.parent)[from.index + by];
  if (neighbour === undefined) {
    const outside = findPosition(tree, from.parent);
    return outside ? move(tree, id, from, beyond(outside)) : { refused: "atTheEdge" };
  }
  const entered = move(tree, id, from, { parent: neighbour, index: by < 0 ? groupItems(tree, neighbour).length : 0 });
  return "tree" in entered ? entered : move(tree, id, from, beyond({ ...from, index: from.index + by }));
}

export function editTree(tree: Tree, edit: TreeCommand): TreeChange {
  const { id } = edit;
  const node = tree.nodes.get(id);
  if (node === undefined) return { refused: "noSuchPosition" };
  if (edit.do === "add") return insert(tree, { parent: id, index: groupItems(tree, id).length }, edit.condition);
  if (edit.do === "compare") {
    if (node.type !== "compare") return { refused: "noSuchPosition" };
    return { tree: { ...tree, nodes: new Map(tree.nodes).set(id, edit.comparison) } };
  }
  if (edit.do === "regroup") {
    if (node.type === "compare") return { refused: "noSuchPosition" };
    return { tree: { ...tree, nodes: new Map(tree.nodes).set(id, { ...node, type: edit.type }) } };
  }
  const from = findPosition(tree, id);
  if (from === undefined) return { refused: "noSuchPosition" };
  switch (edit.do) {
    case "duplicate":
      return insert(tree, { ...from, index: from.index + 1 }, toCondition(tree, id));
    case "replace":
      return insert(remove(tree, id, from).tree, from, edit.condition);
    case "remove":
      return remove(tree, id, from);
    case "move":
      return move(tree, id, from, edit.to);
    case "step":
      return step(tree, id, from, edit.by);
  }
}

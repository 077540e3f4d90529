import type { GroupType } from "@usher/engine";
import { type Comparison, settled, toListItem } from "./comparison.ts";
import { groupItems, type NodeId, newId, storedRoot, type Tree, type TreeNode } from "./tree.ts";

/** A condition in its stored shape, which may have blanks. */
export type LooseCondition = Comparison | { readonly type: GroupType; readonly items: readonly LooseCondition[] };

export const EVERY_REQUEST: LooseCondition = { type: "allOf", items: [] };

export interface Nodes {
  nodes: Map<NodeId, TreeNode>;
  parents: Map<NodeId, NodeId>;
}

/** Adds the condition's nodes under new ids, and returns that of its top. */
export function plant(into: Nodes, condition: LooseCondition): NodeId {
  const id = newId();
  if (condition.type === "compare") into.nodes.set(id, condition);
  else {
    const items = condition.items.map((item) => plant(into, item));
    for (const item of items) into.parents.set(item, id);
    into.nodes.set(id, { type: condition.type, items });
  }
  return id;
}

export function toTree(condition: LooseCondition): Tree {
  const bareRoot = condition.type === "compare";
  const planted: Nodes = { nodes: new Map(), parents: new Map() };
  const root = plant(planted, bareRoot ? { type: "allOf", items: [condition] } : condition);
  return { ...planted, root, bareRoot };
}

export function toCondition(tree: Tree, id: NodeId = storedRoot(tree)): LooseCondition {
  const node = tree.nodes.get(id) as TreeNode;
  if (node.type === "compare") return settled(node);
  return { type: node.type, items: node.items.map((item) => toCondition(tree, item)) };
}

/** The node that a path such as `items.0.items.2.value` leads to. */
export function nodeAt(tree: Tree, steps: readonly string[]): NodeId {
  let id = storedRoot(tree);
  for (let at = 0; steps[at] === "items"; at += 2) id = groupItems(tree, id)[Number(steps[at + 1])] ?? id;
  return id;
}

/**
 * The condition that several values, pasted where one belongs, stand for. Undefined for patterns and networks, of
 * which only a named list holds several.
 */
export function withSeveral({ fact, op }: Comparison, values: readonly string[]): LooseCondition | undefined {
  if (op === "inNetwork" || (op === "matches" && values.some((value) => /[*?]/.test(value)))) return undefined;
  const oneOf: Comparison = { type: "compare", fact, op: "in", value: values.map((value) => toListItem(fact, value)) };
  return op === "ne" ? { type: "not", items: [oneOf] } : oneOf;
}

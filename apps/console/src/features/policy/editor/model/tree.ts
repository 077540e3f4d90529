import type { GroupType } from "@usher/engine";
import type { Comparison } from "./comparison.ts";

export type NodeId = number;
export type GroupNode = { readonly type: GroupType; readonly items: readonly NodeId[] };
export type TreeNode = Comparison | GroupNode;

/** A condition as the builder holds it. An edit replaces only the nodes it touches, so other rows need not render. */
export type Tree = {
  readonly root: NodeId;
  readonly nodes: ReadonlyMap<NodeId, TreeNode>;
  readonly parents: ReadonlyMap<NodeId, NodeId>;
  /** The stored root was a comparison: it is shown inside an All Of, which is not saved while it holds only that. */
  readonly bareRoot: boolean;
};

/** Where a node sits: before the item that is now at `index`. */
export type TreePosition = { readonly parent: NodeId; readonly index: number };

let lastId = 0;

/** Ids are unique across all trees, so one id names one thing on the page. */
export function newId(): NodeId {
  return ++lastId;
}

export function groupItems(tree: Tree, id: NodeId): readonly NodeId[] {
  const node = tree.nodes.get(id);
  return node && node.type !== "compare" ? node.items : [];
}

export function isGroup(tree: Tree, id: NodeId): boolean {
  const node = tree.nodes.get(id);
  return node !== undefined && node.type !== "compare";
}

export function findPosition(tree: Tree, id: NodeId): TreePosition | undefined {
  const parent = tree.parents.get(id);
  return parent === undefined ? undefined : { parent, index: groupItems(tree, parent).indexOf(id) };
}

/** The node, then each group round it, ending with the root. */
export function pathToRoot(tree: Tree, id: NodeId): NodeId[] {
  const lineage: NodeId[] = [];
  for (let at: NodeId | undefined = id; at !== undefined; at = tree.parents.get(at)) lineage.push(at);
  return lineage;
}

/** The node and all inside it, in reading order. */
export function subtreeIds(tree: Tree, id: NodeId, found: NodeId[] = []): NodeId[] {
  found.push(id);
  for (const item of groupItems(tree, id)) subtreeIds(tree, item, found);
  return found;
}

/** How many groups deep the node goes: 0 for a comparison. */
export function nestingHeight(tree: Tree, id: NodeId): number {
  if (!isGroup(tree, id)) return 0;
  return 1 + groupItems(tree, id).reduce((tallest, item) => Math.max(tallest, nestingHeight(tree, item)), 0);
}

/** What counts towards the limit on conditions: comparisons and empty groups. */
export function leavesIn(tree: Tree, id: NodeId): number {
  return subtreeIds(tree, id).filter((inner) => groupItems(tree, inner).length === 0).length;
}

/** The node that the stored condition starts at. */
export function storedRoot(tree: Tree): NodeId {
  const [only, ...others] = groupItems(tree, tree.root);
  const unwraps = tree.bareRoot && tree.nodes.get(tree.root)?.type === "allOf" && others.length === 0;
  return unwraps && only !== undefined && !isGroup(tree, only) ? only : tree.root;
}

/** Past this size, the parts of the page that grow with the tree are drawn only when they are near the screen. */
export function isLarge(tree: Tree): boolean {
  return tree.nodes.size > 60;
}

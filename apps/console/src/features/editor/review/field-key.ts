import type { Draft } from "../draft/draft.ts";
import { isGroup, type NodeId } from "../draft/tree.ts";
import { nodeAt } from "../draft/tree-condition.ts";

/** Names a control by what it edits, not by where that is, so it stays right when rows move: `priority`, `17.value`. */
export type FieldKey = string;

export function keyOf(id: NodeId, part: string): FieldKey {
  return `${id}.${part}`;
}

/** The control for a dotted path into the draft's document. */
export function fieldAt(draft: Draft, path: string): FieldKey {
  const [top = "", ...steps] = path.split(".");
  if (top === "when" || top === "during") {
    const id = nodeAt(draft[top], steps);
    return keyOf(id, isGroup(draft[top], id) ? "items" : "value");
  }
  const action = top === "then" ? draft.actions[Number(steps[0])] : undefined;
  if (action === undefined) return top;
  const [, , param = "kind", index, part = "target"] = steps;
  const entry = action.servers[Number(index)];
  return entry ? keyOf(entry.id, part) : keyOf(action.id, param);
}

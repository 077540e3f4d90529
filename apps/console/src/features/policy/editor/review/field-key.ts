import type { Content } from "../model/rule-draft.ts";
import { isGroup, type NodeId } from "../model/tree.ts";
import { nodeAt } from "../model/tree-condition.ts";

/** Names a control: by its name in the form, as `actions.0.target`, or by its node in a tree, as `17.value`. */
export type FieldKey = string;

export const JSON_FIELD = "json";

export function nodeField(id: NodeId, part: string): FieldKey {
  return `${id}.${part}`;
}

/** The control for a dotted path into the draft's document. An error of a whole list is at its `root`. */
export function fieldAt(content: Content, path: string): FieldKey {
  const [top = "", ...steps] = path.split(".");
  if (top === "when" || top === "during") {
    const id = nodeAt(content[top], steps);
    return nodeField(id, isGroup(content[top], id) ? "items" : "value");
  }
  if (top !== "then") return top;
  const [action, , param = "kind", server, part = "target"] = steps;
  if (action === undefined) return "actions.root";
  if (param !== "servers") return `actions.${action}.${param}`;
  return `actions.${action}.servers.${server === undefined ? "root" : `${server}.${part}`}`;
}

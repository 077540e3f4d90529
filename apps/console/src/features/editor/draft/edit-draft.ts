import { LIMITS } from "@usher/engine";
import type { ActionDraft, ServerEntry } from "./action-draft.ts";
import { type Draft, type Fields, treeNameOf } from "./draft.ts";
import { editTree, type TreeEdit, type TreeRefusal } from "./edit-tree.ts";
import type { NodeId } from "./tree.ts";

export type Edit =
  | TreeEdit
  | { do: "setFields"; fields: Partial<Fields> }
  | { do: "replace"; draft: Draft }
  | { do: "addAction"; action: ActionDraft }
  | { do: "setAction"; id: NodeId; change: Partial<ActionDraft> }
  | { do: "addServer"; id: NodeId; entry: ServerEntry }
  | { do: "setServer"; id: NodeId; change: Partial<ServerEntry> }
  | { do: "removeAction" | "removeServer"; id: NodeId }
  | { do: "stepAction" | "stepServer"; id: NodeId; by: -1 | 1 };

export type Refusal = TreeRefusal | "tooManyActions";
export type Outcome = { draft: Draft; focus?: NodeId } | { refused: Refusal };

type Keyed = { readonly id: NodeId };

function changed<Item extends Keyed>(items: readonly Item[], id: NodeId, change: Partial<Item>): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...change } : item));
}

function stepped<Item extends Keyed>(items: readonly Item[], id: NodeId, by: number): Item[] | undefined {
  const index = items.findIndex((item) => item.id === id);
  const [moved, passed] = [items[index], items[index + by]];
  return moved && passed && items.with(index, passed).with(index + by, moved);
}

function editServers(
  draft: Draft,
  id: NodeId,
  change: (servers: readonly ServerEntry[]) => ServerEntry[] | undefined,
): Outcome {
  const action = draft.actions.find((each) => each.id === id || each.servers.some((entry) => entry.id === id));
  if (action === undefined) return { refused: "noSuchPlace" };
  const servers = change(action.servers);
  if (servers === undefined) return { refused: "atTheEdge" };
  return { draft: { ...draft, actions: changed(draft.actions, action.id, { servers }) } };
}

/** The one reducer. It never changes `draft`, and says why when it will not do an edit. */
export function editDraft(draft: Draft, edit: Edit): Outcome {
  const withActions = (actions: readonly ActionDraft[]): { draft: Draft } => ({ draft: { ...draft, actions } });
  switch (edit.do) {
    case "replace":
      return { draft: edit.draft };
    case "setFields":
      return { draft: { ...draft, fields: { ...draft.fields, ...edit.fields } } };
    case "addAction":
      if (draft.actions.length >= LIMITS.actions) return { refused: "tooManyActions" };
      return { ...withActions([...draft.actions, edit.action]), focus: edit.action.id };
    case "setAction":
      return withActions(changed(draft.actions, edit.id, edit.change));
    case "removeAction":
      return withActions(draft.actions.filter(({ id }) => id !== edit.id));
    case "stepAction": {
      const actions = stepped(draft.actions, edit.id, edit.by);
      return actions ? withActions(actions) : { refused: "atTheEdge" };
    }
    case "addServer":
      return { ...editServers(draft, edit.id, (servers) => [...servers, edit.entry]), focus: edit.entry.id };
    case "setServer":
      return editServers(draft, edit.id, (servers) => changed(servers, edit.id, edit.change));
    case "removeServer":
      return editServers(draft, edit.id, (servers) => servers.filter(({ id }) => id !== edit.id));
    case "stepServer":
      return editServers(draft, edit.id, (servers) => stepped(servers, edit.id, edit.by));
    default: {
      const name = treeNameOf(draft, edit.id);
      const outcome = editTree(draft[name], edit);
      if ("refused" in outcome) return outcome;
      return { draft: outcome.tree === draft[name] ? draft : { ...draft, [name]: outcome.tree }, focus: outcome.focus };
    }
  }
}

import { createContext, useContext } from "react";
import { useStore } from "zustand";
import { useMessages } from "../../../i18n/locale.ts";
import { toast } from "../../../ui/toast.tsx";
import type { Draft } from "../draft/draft.ts";
import type { Edit } from "../draft/edit-draft.ts";
import { messages } from "../messages.ts";
import { keyOf } from "../review/field-key.ts";
import { type Inventory, inventoryOf } from "../review/inventory.ts";
import type { DraftState, EditorState, EditorStore } from "./editor-store.ts";

export interface Editor {
  store: EditorStore;
  isReadOnly: boolean;
  timeZone: string;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

/** Apart from the editor, since it changes whenever a seat count does. */
export const InventoryContext = createContext<Inventory>(inventoryOf([]));

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (editor === undefined) throw new Error("This part must be inside an editor.");
  return editor;
}

export function useEditorState<Part>(select: (state: EditorState) => Part): Part {
  return useStore(useEditor().store.state, select);
}

export function useDraftState<Part>(select: (state: DraftState) => Part): Part {
  return useStore(useEditor().store.drafts, select);
}

export function useDraft<Part>(select: (draft: Draft) => Part): Part {
  return useDraftState((state) => select(state.history.present));
}

/** Does an edit that adds, removes or moves something. Focus follows it to `part`; a refusal is shown. */
export function useCommand(): (edit: Edit, part?: string) => boolean {
  const { store } = useEditor();
  const t = useMessages(messages);
  return (edit, part = "first") => {
    const outcome = store.edit(edit);
    if (!("refused" in outcome)) {
      if (outcome.focus !== undefined) store.focus(keyOf(outcome.focus, part));
      return true;
    }
    if (outcome.refused === "atTheEdge") store.state.setState({ announcement: t.refusals.atTheEdge });
    else toast(t.refusals[outcome.refused], { tone: "danger" });
    return false;
  };
}

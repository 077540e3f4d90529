import { createContext, useContext } from "react";
import { useStore } from "zustand";
import { useMessages } from "../../../../i18n/locale.ts";
import { toast } from "../../../../ui/toast.tsx";
import { messages } from "../messages.ts";
import type { TreeCommand } from "../model/edit-tree.ts";
import type { RuleDraft } from "../model/rule-draft.ts";
import { nodeField } from "../review/field-key.ts";
import { describeSite, type Site } from "../review/site.ts";
import type { EditorState, EditorStore } from "./editor-store.ts";

interface Editor {
  store: EditorStore;
  isReadOnly: boolean;
  timeZone: string;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

/** Apart from the editor, since it changes whenever a seat count does. */
export const SiteContext = createContext<Site>(describeSite([]));

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (editor === undefined) throw new Error("This part must be inside an editor.");
  return editor;
}

export function useEditorState<Part>(select: (state: EditorState) => Part): Part {
  return useStore(useEditor().store.state, select);
}

export function useDraftPart<Part>(select: (draft: RuleDraft) => Part): Part {
  return useStore(useEditor().store.history, ({ present }) => select(present));
}

/** Adds, removes or moves a node. Focus follows it to `part`; a refusal is shown. */
export function useCommand(): (command: TreeCommand, part?: string) => boolean {
  const { store } = useEditor();
  const t = useMessages(messages);
  return (command, part = "first") => {
    const change = store.run(command);
    if (!("refused" in change)) {
      if (change.focus !== undefined) store.focus(nodeField(change.focus, part));
      return true;
    }
    if (change.refused === "atTheEdge") store.state.setState({ announcement: t.refusals.atTheEdge });
    else toast(t.refusals[change.refused], { tone: "danger" });
    return false;
  };
}

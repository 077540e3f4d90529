import type { ReactNode } from "react";
import { invalidatePolicy } from "../../api/policy.ts";
import { useMessages } from "../../i18n/locale.ts";
import { toast, toastError } from "../../ui/toast.tsx";
import { useOverride } from "../checks/use-override.tsx";
import { createItem, deleteItem, putEnabled } from "./item-writes.ts";
import type { ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";

/** Each settles once the list shows the result, and reports its own failure. */
export interface ItemActions {
  setEnabled(item: ListItem, enabled: boolean): Promise<unknown>;
  remove(item: ListItem): Promise<void>;
}

export function useItemActions(): ItemActions & { overrideDialog: ReactNode } {
  const t = useMessages(messages);
  const { withOverride, overrideDialog } = useOverride();

  async function write(send: (override?: string) => Promise<unknown>): Promise<boolean> {
    const answer = await withOverride(send).catch(toastError);
    await invalidatePolicy();
    return answer !== undefined;
  }

  async function restore(item: ListItem): Promise<void> {
    if (await write((override) => createItem(item, override))) toast(t.restored(item.document.id));
  }

  return {
    overrideDialog,
    async setEnabled(item, enabled) {
      await withOverride((override) => putEnabled(item, enabled, override)).catch(toastError);
      void invalidatePolicy();
    },
    async remove(item) {
      if (!(await write((override) => deleteItem(item, override)))) return;
      toast(t.deleted(item.document.id), { action: { label: t.undo, onAction: () => restore(item), autoFocus: true } });
    },
  };
}

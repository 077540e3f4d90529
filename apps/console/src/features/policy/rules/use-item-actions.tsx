import { type ReactNode, useCallback, useState } from "react";
import { queryClient } from "../../../api/query-client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { onDemand, reportUnloaded } from "../../../ui/on-demand.tsx";
import type { DraftEdit } from "../draft/edits.ts";
import { activityQuery } from "./activity.ts";
import type { EffectDialogProps } from "./effect-dialog.tsx";
import { editsFor, showSwitched, type Verb } from "./item-changes.ts";
import type { ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";

const EffectDialog = onDemand(async () => (await import("./effect-dialog.tsx")).EffectDialog);

/** Settles once the list shows the result, and reports its own failure. True if it was saved or proposed. */
export type ChangeItems = (verb: Verb, items: readonly ListItem[]) => Promise<boolean>;

/** Where that cannot be found out, the person is asked as though there were. */
async function hasRecentTraffic(): Promise<boolean> {
  return (await queryClient.fetchQuery({ ...activityQuery, retry: false }).catch(() => undefined)) !== null;
}

export function useItemActions(): { change: ChangeItems; dialog: ReactNode } {
  const t = useMessages(messages);
  const [questions, setQuestions] = useState<EffectDialogProps[]>([]);

  const change: ChangeItems = useCallback(
    async (verb, items) => {
      const edits = editsFor(verb, items);
      const subject = edits.length === 1 ? (edits[0]?.id ?? "") : t.several(edits.length);
      const [saving, isInUse] = await Promise.all([
        import("../../changes/history/save-with-undo.ts").catch(reportUnloaded),
        hasRecentTraffic(),
      ]);
      if (!saving) return false;
      if (isInUse) {
        const answer = await new Promise<Parameters<EffectDialogProps["onAnswer"]>[0]>((onAnswer) =>
          setQuestions((open) => [...open, { verb, subject, edits, onAnswer }]),
        );
        setQuestions((open) => open.filter((question) => question.edits !== edits));
        if (answer !== "save") return answer === "proposed";
      }
      let written: readonly DraftEdit[] = edits;
      return saving.saveWithUndo(edits, t.done[verb](subject), {
        onRebased(merged) {
          written = merged;
        },
        onWritten: (revision) => showSwitched(written, revision),
      });
    },
    [t],
  );

  const [first] = questions;
  return { change, dialog: first && <EffectDialog key={first.verb + first.subject} {...first} /> };
}

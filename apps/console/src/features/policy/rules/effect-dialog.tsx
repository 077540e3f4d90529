import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useId } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { CancelButton } from "../../../ui/cancel-button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { effectOnRecentTraffic } from "../../plan/compare/recent-effect.ts";
import { type DraftEdit, plainEdits } from "../draft/edits.ts";
import { EditActions } from "../save-bar/edit-actions.tsx";
import type { Verb } from "./item-changes.ts";
import { messages } from "./messages.ts";

export interface EffectDialogProps {
  verb: Verb;
  /** An id, or how many. */
  subject: string;
  edits: DraftEdit[];
  onAnswer: (answer?: "save" | "proposed") => void;
}

/** What a switch or a delete would have done to recent traffic. Someone in a hurry need not wait for the answer. */
export function EffectDialog({ verb, subject, edits, onAnswer }: EffectDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const effect = useQuery({
    queryKey: ["recent-effect", useId()],
    queryFn: async ({ signal }) => (await effectOnRecentTraffic(plainEdits(edits), locale, signal)) ?? null,
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  const title = t.titles[verb](subject);
  return (
    <Dialog
      role="alertdialog"
      title={title}
      onClose={() => onAnswer()}
      onSubmit={() => onAnswer("save")}
      footer={
        <>
          <CancelButton autoFocus onPress={() => onAnswer()} />
          <EditActions
            edits={edits}
            title={title}
            onProposed={() => onAnswer("proposed")}
            save={{ label: t.verbs[verb], isDanger: verb === "delete" }}
          />
        </>
      }
    >
      {edits.length > 1 && (
        <Paged items={edits} first={20}>
          {(shown) => (
            <ul className="list-disc pl-5 wrap-anywhere">
              {shown.map(({ kind, id }) => (
                <li key={`${kind} ${id}`}>{id}</li>
              ))}
            </ul>
          )}
        </Paged>
      )}
      <div role="status" aria-busy={effect.isPending}>
        {effect.isPending && <Callout tone="neutral">{t.replaying}</Callout>}
        {effect.isError && <ErrorState title={t.effectUnknown} error={effect.error} onRetry={effect.refetch} />}
        {effect.isSuccess && (
          <Callout
            tone={effect.data?.changed ? "warning" : "neutral"}
            title={effect.data ? t.onRecentTraffic(effect.data.requests) : undefined}
          >
            {effect.data?.line ?? t.noTraffic}
          </Callout>
        )}
      </div>
    </Dialog>
  );
}

import { useMutation } from "@tanstack/react-query";
import type { Preview } from "@usher/server/contract";
import type { ReactElement, ReactNode } from "react";
import { flushSync } from "react-dom";
import { hasStatus } from "../../../api/api-error.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { CancelButton } from "../../../ui/cancel-button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { LoadingState } from "../../../ui/loading-state.tsx";
import { toast } from "../../../ui/toast.tsx";
import { type SaveOptions, saveEdits } from "../draft/save-edits.ts";
import { EditActions } from "../save-bar/edit-actions.tsx";
import { messages } from "./messages.ts";
import { PreviewReport } from "./preview-report.tsx";
import { type PreviewQuery, usePreview } from "./use-preview.ts";

interface PreviewDialogProps<Shown extends Preview> {
  title: string;
  submitLabel: string;
  /** Tells one proposed change from another. */
  changeKey: unknown;
  /** Undefined until there is something to preview. */
  load?: (query: PreviewQuery & { edits?: string }, signal: AbortSignal) => Promise<Shown>;
  /** What the history is to record. */
  recordAs: Pick<SaveOptions, "action" | "restoredFrom">;
  /** In place of the usual message, where it gives anything. */
  explainFailure?: (error: Error) => ReactNode;
  noteOn?: (preview: Shown) => ReactNode;
  isRefused?: (preview: Shown) => boolean;
  onClose: () => void;
  /** The controls above the preview. */
  children: ReactNode;
}

/** Shows a change to the whole set, and writes it only if the set is still as it was shown. */
export function PreviewDialog<Shown extends Preview>(props: PreviewDialogProps<Shown>): ReactElement {
  const { title, submitLabel, changeKey, load, recordAs, explainFailure, noteOn, isRefused, onClose, children } = props;
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const { preview, ...parts } = usePreview(
    changeKey,
    load && ((query, signal) => load({ ...query, edits: `${query.limit !== "0" && !query.offset}` }, signal)),
  );
  const shown = preview.isSuccess && !preview.isFetching ? preview.data : undefined;
  const edits = shown?.changes.length && !isRefused?.(shown) ? shown.edits : undefined;

  const save = useMutation({
    mutationFn: ({ edits = [], poolOrder, revision }: Preview) =>
      saveEdits(edits, {
        ...recordAs,
        poolOrder,
        onlyAtRevision: revision,
        // Gone before the rest reloads, or the preview would be made again too.
        onWritten: () => flushSync(onClose),
        onProposed: onClose,
      }),
    onSuccess: (saved) => saved && toast(t.savedAs(saved.revision)),
    onError: () => void preview.refetch(),
  });
  const isOutdated = hasStatus(save.error, 412);

  return (
    <Dialog
      title={title}
      size="lg"
      onClose={onClose}
      onSubmit={() => shown && edits && canEdit && !save.isPending && save.mutate(shown)}
      footer={
        <>
          <CancelButton onPress={onClose} />
          <EditActions
            edits={edits}
            title={title}
            onProposed={onClose}
            save={{ label: submitLabel, isPending: save.isPending, isDisabled: !edits }}
          />
        </>
      }
    >
      {children}
      {shown && noteOn?.(shown)}
      {isOutdated && <Callout tone="danger">{t.changedMeanwhile}</Callout>}
      {save.isError && !isOutdated && <ErrorState error={save.error} />}
      {preview.isFetching && <LoadingState />}
      {preview.isError &&
        (explainFailure?.(preview.error) || <ErrorState error={preview.error} onRetry={preview.refetch} />)}
      {shown && <PreviewReport preview={shown} {...parts} />}
    </Dialog>
  );
}

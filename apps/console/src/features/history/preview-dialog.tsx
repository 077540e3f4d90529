import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { Difference, Preview } from "@usher/server/policy/preview.ts";
import type { ReactElement, ReactNode } from "react";
import { flushSync } from "react-dom";
import { ApiError } from "../../api/api-error.ts";
import { ifMatch, invalidatePolicy } from "../../api/policy.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { LoadingState } from "../../ui/loading-state.tsx";
import { toast } from "../../ui/toast.tsx";
import { useOverride } from "../checks/use-override.tsx";
import { messages } from "./messages.ts";
import { MOST_PREVIEWED, PreviewReport } from "./preview-report.tsx";

/** What is applied must be what was read, so a preview never changes unasked. */
const STEADY = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false } as const;

interface PreviewDialogProps<Shown extends Preview> {
  title: string;
  submitLabel: string;
  /** Tells one proposed change from another. */
  changeKey: unknown;
  /** Undefined until there is something to preview. */
  load?: (query: { limit: string; findings?: string }, signal: AbortSignal) => Promise<Shown>;
  write: (precondition: ReturnType<typeof ifMatch>, override?: string) => Promise<Difference>;
  /** In place of the usual message, where it gives anything. */
  explainFailure?: (error: Error) => ReactNode;
  noteOn?: (preview: Shown) => ReactNode;
  onClose: () => void;
  /** The controls above the preview. */
  children: ReactNode;
}

/** Shows a change to the whole set, and writes it only if the set is still as it was shown. */
export function PreviewDialog<Shown extends Preview>(props: PreviewDialogProps<Shown>): ReactElement {
  const { title, submitLabel, changeKey, load, write, explainFailure, noteOn, onClose, children } = props;
  const t = useMessages(messages);
  const preview = useQuery({
    ...STEADY,
    queryKey: ["preview", changeKey],
    queryFn: load ? ({ signal }) => load({ limit: String(MOST_PREVIEWED), findings: "false" }, signal) : skipToken,
  });
  const shown = preview.isSuccess && !preview.isFetching ? preview.data : undefined;
  const canSave = shown !== undefined && shown.changes.length > 0;
  // Analysing a large set takes far longer than comparing it, so the diff does not wait.
  const analysis = useQuery({
    ...STEADY,
    queryKey: ["preview-findings", changeKey, shown?.fingerprint],
    queryFn: load && canSave ? ({ signal }) => load({ limit: "0" }, signal) : skipToken,
  });

  const { withOverride, overrideDialog } = useOverride();
  const save = useMutation({
    mutationFn: ({ fingerprint }: Preview) => withOverride((override) => write(ifMatch(`"${fingerprint}"`), override)),
    onSuccess(saved) {
      if (!saved) return;
      // Gone before the rest reloads, or the preview would be made again too.
      flushSync(onClose);
      toast(t.savedAs(saved.revision));
      void invalidatePolicy();
    },
    onError: () => void preview.refetch(),
  });
  const isOutdated = save.error instanceof ApiError && save.error.status === 412;

  return (
    <Dialog
      title={title}
      size="lg"
      onClose={onClose}
      onSubmit={() => canSave && save.mutate(shown)}
      footer={
        <>
          <Button onPress={onClose}>{t.cancel}</Button>
          <Button type="submit" variant="primary" isDisabled={!canSave} isPending={save.isPending}>
            {submitLabel}
          </Button>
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
      {shown && <PreviewReport preview={shown} analysis={analysis} />}
      {overrideDialog}
    </Dialog>
  );
}

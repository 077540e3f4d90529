import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import type { Difference, Preview } from "@usher/server/policy/preview.ts";
import type { ReactElement, ReactNode } from "react";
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
import { PreviewReport } from "./preview-report.tsx";

/** What is applied must be what was read, so a preview never changes unasked. */
export const PREVIEW_QUERY = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false } as const;

interface PreviewDialogProps {
  title: string;
  submitLabel: string;
  preview: UseQueryResult<Preview>;
  /** Shown in place of the usual message when the preview fails. */
  failure?: ReactNode;
  write: (precondition: ReturnType<typeof ifMatch>, override?: string) => Promise<Difference>;
  onClose: () => void;
  /** The controls above the preview. */
  children: ReactNode;
}

/** Shows a change to the whole set, and writes it only if the set is still as it was shown. */
export function PreviewDialog(props: PreviewDialogProps): ReactElement {
  const { title, submitLabel, preview, failure, write, onClose, children } = props;
  const t = useMessages(messages);
  const { withOverride, overrideDialog } = useOverride();
  const save = useMutation({
    mutationFn: ({ fingerprint }: Preview) => withOverride((override) => write(ifMatch(`"${fingerprint}"`), override)),
    onSuccess(saved) {
      if (!saved) return;
      onClose();
      toast(t.savedAs(saved.revision));
      void invalidatePolicy();
    },
    onError: () => void preview.refetch(),
  });
  const shown = preview.isSuccess && !preview.isFetching ? preview.data : undefined;
  const isOutdated = save.error instanceof ApiError && save.error.status === 412;
  const canSave = shown !== undefined && shown.changes.length > 0;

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
      {isOutdated && <Callout tone="danger">{t.changedMeanwhile}</Callout>}
      {save.isError && !isOutdated && <ErrorState error={save.error} />}
      {preview.isFetching && <LoadingState />}
      {preview.isError && (failure || <ErrorState error={preview.error} onRetry={preview.refetch} />)}
      {shown && <PreviewReport preview={shown} />}
      {overrideDialog}
    </Dialog>
  );
}

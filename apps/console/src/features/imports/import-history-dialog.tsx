import { useMutation, useQuery } from "@tanstack/react-query";
import { type HistoryPreview, importMessages, PREVIEW_LENGTH, previewHistory } from "@usher/importers";
import type { StoredHistory } from "@usher/server/imports/routes.ts";
import { type ReactElement, useState } from "react";
import { poolsQuery } from "../../api/policy.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { FileDrop } from "../../ui/file-drop.tsx";
import { HistoryForm } from "./history-form.tsx";
import { HistorySummary } from "./history-summary.tsx";
import { messages } from "./messages.ts";

interface ImportHistoryDialogProps {
  isOpen: boolean;
  onOpenChange: (isOpen: boolean) => void;
  /** Called when the summary of a stored workload is closed. */
  onImported: (workloadId: string) => void;
}

const SACCT_COMMAND =
  "sacct -a -X -P -S now-7days \\\n  -o JobID,User,Group,Account,Partition,Submit,Start,End,AllocTRES,ReqTRES";

/** The browser reads only the file's beginning; the server reads the rest, and keeps the requests. */
export function ImportHistoryDialog({ isOpen, ...props }: ImportHistoryDialogProps): ReactElement | null {
  return isOpen ? <Steps {...props} /> : null;
}

function Steps({ onOpenChange, onImported }: Omit<ImportHistoryDialogProps, "isOpen">): ReactElement {
  const t = useMessages(messages);
  const { notAHistory, notUtf8 } = useMessages(importMessages);
  const [stored, setStored] = useState<StoredHistory>();
  const pools = useQuery(poolsQuery).data?.pools;
  const choose = useMutation({
    async mutationFn(file: File): Promise<{ file: File; preview: HistoryPreview }> {
      const head = await file.slice(0, PREVIEW_LENGTH).text();
      const preview = previewHistory(head);
      if (!preview) throw new Error(head.includes("\0") ? notUtf8 : notAHistory);
      return { file, preview };
    },
  });

  function close(): void {
    onOpenChange(false);
    if (stored) onImported(stored.workloadId);
  }

  if (stored) {
    const done = (
      <Button autoFocus variant="primary" onPress={close}>
        {t.useWorkload}
      </Button>
    );
    return (
      <Dialog key="summary" title={t.importHistory} size="lg" onClose={close} footer={done}>
        <HistorySummary history={stored} pools={pools} />
      </Dialog>
    );
  }
  if (choose.data) {
    const knownVendors = [...new Set(pools?.map(({ vendor }) => vendor))];
    return (
      <HistoryForm
        {...choose.data}
        knownVendors={knownVendors}
        onStored={setStored}
        onBack={choose.reset}
        onClose={close}
      />
    );
  }
  return (
    <Dialog title={t.importHistory} size="lg" onClose={close} footer={<Button onPress={close}>{t.cancel}</Button>}>
      <FileDrop label={t.dropHistory} onFile={choose.mutate} />
      {choose.isError && <ErrorState error={choose.error} />}
      <p className="text-muted">{t.historyHelp}</p>
      <CodeBlock label={t.formats.sacct} text={SACCT_COMMAND} />
    </Dialog>
  );
}

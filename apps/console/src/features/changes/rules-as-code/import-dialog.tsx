import type { FileError, FilePreview } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { ApiError } from "../../../api/api-error.ts";
import { json } from "../../../api/client.ts";
import { policyApi } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { FileDrop } from "../../../ui/file-drop.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { PreviewDialog } from "../../policy/preview/preview-dialog.tsx";
import { messages } from "./messages.ts";

interface Upload {
  name: string;
  /** Read once, so that what is applied is what was previewed even if the file changes on disk. */
  body: ArrayBuffer;
  chosenAt: number;
}

function FileErrors({ error }: { error: ApiError }): ReactElement {
  const t = useMessages(messages);
  return (
    <Callout tone="danger" title={error.message}>
      <ul className="mt-1 flex flex-col gap-1">
        {(error.errors as Partial<FileError>[]).map(({ line, path, message }) => (
          <li key={`${path} ${message}`}>
            {line !== undefined && <strong className="mr-1 font-medium">{t.line(line)}</strong>}{" "}
            <code className="mr-1 text-xs">{path}</code> {message}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

export function ImportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const [upload, setUpload] = useState<Upload>();
  const body = upload?.body;

  function choose(file: File): void {
    file.arrayBuffer().then((body) => setUpload({ name: file.name, body, chosenAt: performance.now() }), toastError);
  }

  return (
    <PreviewDialog<FilePreview>
      title={t.importTitle}
      submitLabel={t.apply}
      changeKey={upload?.chosenAt}
      load={body && ((query, signal) => json(policyApi.policy.preview.$post({ query }, { init: { body, signal } })))}
      explainFailure={(error) => error instanceof ApiError && error.errors.length > 0 && <FileErrors error={error} />}
      recordAs={{ action: "apply" }}
      isRefused={({ stale }) => stale}
      noteOn={({ stale }) =>
        stale && (
          <Callout tone="danger" title={t.staleTitle}>
            {t.staleHelp}
          </Callout>
        )
      }
      onClose={onClose}
    >
      <p className="text-muted">{t.sections}</p>
      <FileDrop label={upload?.name ?? t.drop} accept={[".yaml", ".yml", ".json"]} onFile={choose} />
    </PreviewDialog>
  );
}

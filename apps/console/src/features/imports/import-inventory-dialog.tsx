import { useMutation } from "@tanstack/react-query";
import type { Inventory } from "@usher/importers";
import { type ReactElement, useState } from "react";
import { poolsQuery } from "../../api/policy.ts";
import { queryClient } from "../../api/query-client.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { FileDrop } from "../../ui/file-drop.tsx";
import { TextArea } from "../../ui/text-area.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { MergeDialog, type MergeDialogProps, type Merging } from "./merge-dialog.tsx";
import { messages } from "./messages.ts";
import { upload } from "./upload.ts";

/** A report with counts or a failure that cannot be placed, because it gives no address. */
function lacksAddress({ pools, warnings, servers }: Inventory): boolean {
  if (warnings.some(({ code }) => code === "UnknownPort")) return pools.length > 0;
  return servers.length === 1 && warnings.some(({ code }) => code === "UnknownServer");
}

export function ImportInventoryDialog({
  onClose,
  onMerged,
}: Pick<MergeDialogProps, "onClose" | "onMerged">): ReactElement {
  const t = useMessages(messages);
  const [text, setText] = useState("");
  const [file, setFile] = useState<File>();
  /** Undefined until a report turns out not to name its server. */
  const [server, setServer] = useState<string>();
  const read = useMutation({
    async mutationFn({ body, address }: { body: Blob | string; address?: string }): Promise<Merging | null> {
      const [report, saved] = await Promise.all([
        upload<Inventory>("lmstat", body, { server: address?.trim() || undefined }),
        queryClient.fetchQuery(poolsQuery),
      ]);
      if (!lacksAddress(report)) return { report, current: saved.pools };
      setServer("");
      return null;
    },
  });

  function change(newText: string, newFile?: File): void {
    setText(newText);
    setFile(newFile);
    setServer(undefined);
    if (newFile) read.mutate({ body: newFile });
    else read.reset();
  }

  if (read.data) return <MergeDialog {...read.data} onBack={read.reset} onClose={onClose} onMerged={onMerged} />;
  return (
    <Dialog
      title={t.importReport}
      size="lg"
      onClose={onClose}
      onSubmit={() => read.mutate({ body: file ?? text, address: server })}
      footer={
        <>
          <Button onPress={onClose}>{t.cancel}</Button>
          <Button type="submit" variant="primary" isDisabled={!file && text === ""} isPending={read.isPending}>
            {t.preview}
          </Button>
        </>
      }
    >
      <FileDrop label={file?.name ?? t.dropReport} onFile={(chosen) => change("", chosen)}>
        <TextArea mono autoFocus rows={10} label={t.report} description={t.reportHelp} value={text} onChange={change} />
      </FileDrop>
      {server !== undefined && (
        <TextField
          autoFocus
          label={t.whichServer}
          description={t.whichServerHelp}
          placeholder="27000@lic01.example.com"
          value={server}
          onChange={setServer}
        />
      )}
      {read.isError && <ErrorState error={read.error} />}
    </Dialog>
  );
}

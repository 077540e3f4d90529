import { useMutation } from "@tanstack/react-query";
import type { ReportedInventory } from "@usher/importers";
import { type ReactElement, useEffect, useState } from "react";
import { useStore } from "zustand";
import { poolsQuery } from "../../api/policy.ts";
import { queryClient } from "../../api/query-client.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { FileDrop } from "../../ui/file-drop.tsx";
import { TextArea } from "../../ui/text-area.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { FileList } from "./file-list.tsx";
import { MergeDialog, type MergeDialogProps, type Merging } from "./merge-dialog.tsx";
import { messages } from "./messages.ts";
import { createPickedFiles, type PickedFile } from "./picked-files.ts";
import { upload } from "./upload.ts";

interface ImportInventoryDialogProps extends Pick<MergeDialogProps, "onClose" | "onMerged"> {
  files?: PickedFile[];
}

/** A report with counts or a failure that cannot be placed, because it gives no address. */
function lacksAddress({ pools, warnings, servers }: ReportedInventory): boolean {
  const lacks = (what: string): boolean => warnings.some(({ code }) => code === what);
  if (lacks("UnknownPort")) return pools.length > 0;
  return lacks("UnknownServer") && (servers.length === 1 || servers.some(({ source }) => source === "licences"));
}

export function ImportInventoryDialog({ files: given, onClose, onMerged }: ImportInventoryDialogProps): ReactElement {
  const t = useMessages(messages);
  const [store] = useState(() => createPickedFiles(given));
  const picked = useStore(store);
  const [text, setText] = useState("");
  /** Undefined until a report turns out not to name its server. */
  const [server, setServer] = useState<string>();
  const files = picked.files.filter(({ use }) => use === "inventory");

  const read = useMutation({
    async mutationFn(address?: string): Promise<Merging | null> {
      const pasted = text === "" ? [] : [{ file: new File([text], t.pasted) }];
      const [report, saved] = await Promise.all([
        upload<ReportedInventory>("lmstat", files.length > 0 ? [...files, ...pasted] : text, {
          server: address?.trim() || undefined,
        }),
        queryClient.fetchQuery({ ...poolsQuery, staleTime: 0 }),
      ]);
      if (!lacksAddress(report)) return { report, current: saved };
      setServer("");
      return null;
    },
  });

  // Files are read as soon as all of them can be.
  useEffect(() => {
    setServer(undefined);
    if (files.length > 0 && files.length === picked.files.length) read.mutate(undefined);
    else read.reset();
  }, [picked.files]);

  if (read.data) return <MergeDialog {...read.data} onBack={read.reset} onClose={onClose} onMerged={onMerged} />;
  return (
    <Dialog
      title={t.importReport}
      size="lg"
      onClose={onClose}
      onSubmit={() => read.mutate(server)}
      footer={
        <>
          <Button onPress={onClose}>{t.cancel}</Button>
          <Button
            type="submit"
            variant="primary"
            isDisabled={files.length === 0 && text === ""}
            isPending={read.isPending}
          >
            {t.preview}
          </Button>
        </>
      }
    >
      <FileDrop label={t.dropReport} onFiles={picked.add}>
        <TextArea
          mono
          autoFocus
          rows={picked.files.length > 0 ? 2 : 10}
          label={t.report}
          description={t.reportHelp}
          value={text}
          onChange={setText}
        />
      </FileDrop>
      <FileList picked={picked} wanted="inventory" failure={read.error} />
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

import { useMutation } from "@tanstack/react-query";
import type { PoolName } from "@usher/engine";
import type { ReportedInventory } from "@usher/importers";
import { type ReactElement, useEffect, useState } from "react";
import { useStore } from "zustand";
import { poolsQuery } from "../../../../api/policy.ts";
import { queryClient } from "../../../../api/query-client.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { CancelButton } from "../../../../ui/cancel-button.tsx";
import { Dialog } from "../../../../ui/dialog.tsx";
import { ErrorState } from "../../../../ui/error-state.tsx";
import { FileDrop } from "../../../../ui/file-drop.tsx";
import { TextArea } from "../../../../ui/text-area.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { FileList } from "../../imports/file-list.tsx";
import { createPickedFiles, type PickedFile, suits } from "../../imports/picked-files.ts";
import { type Settings, upload } from "../../imports/upload.ts";
import { MergeDialog, type MergeDialogProps, type Merging } from "./merge-dialog.tsx";
import { messages } from "./messages.ts";

interface ImportInventoryDialogProps extends Pick<MergeDialogProps, "onClose"> {
  /** Gets the first pool that changed, and the files that were imported. */
  onMerged: (pool: PoolName, files: PickedFile[]) => void;
  files?: PickedFile[];
}

/** The files with counts or a failure that cannot be placed, each with the reason. Reports go by the empty name. */
function lackingAddress({ pools, warnings, servers }: ReportedInventory): Map<string, string> {
  const isNeeded = servers.length === 1 || servers.some(({ source }) => source === "licences");
  const lacking = warnings.filter(({ code }) =>
    code === "UnknownPort" ? pools.length > 0 : code === "UnknownServer" && isNeeded,
  );
  return new Map(lacking.map(({ file = "", message }) => [file, message]));
}

export function ImportInventoryDialog({ files: given, onClose, onMerged }: ImportInventoryDialogProps): ReactElement {
  const t = useMessages(messages);
  const [store] = useState(() => createPickedFiles(given));
  const picked = useStore(store);
  const [text, setText] = useState("");
  const [asked, setAsked] = useState<ReadonlyMap<string, string>>(new Map());
  const [addresses, setAddresses] = useState<ReadonlyMap<string, string>>(new Map());
  const files = picked.files.filter((each) => suits(each, "inventory"));

  const read = useMutation({
    async mutationFn(given: ReadonlyMap<string, string>): Promise<Merging | null> {
      const settingsOf = (name: string): Settings => ({ server: given.get(name)?.trim() || undefined });
      const pasted = text === "" ? [] : [{ file: new File([text], t.pasted), name: t.pasted }];
      const all = [...files, ...pasted].map((each) => ({ ...each, answers: settingsOf(each.name) }));
      const [report, saved] = await Promise.all([
        upload<ReportedInventory>("lmstat", files.length > 0 ? all : text, settingsOf("")),
        queryClient.fetchQuery({ ...poolsQuery, staleTime: 0 }),
      ]);
      const lacking = lackingAddress(report);
      if (lacking.size === 0) return { report, current: saved };
      setAsked((before) => new Map([...before, ...lacking]));
      return null;
    },
  });

  // Files are read as soon as all of them can be.
  useEffect(() => {
    setAsked(new Map());
    setAddresses(new Map());
    if (files.length > 0 && files.length === picked.files.length) read.mutate(new Map());
    else read.reset();
  }, [picked.files]);

  if (read.data)
    return (
      <MergeDialog {...read.data} onBack={read.reset} onClose={onClose} onMerged={(pool) => onMerged(pool, files)} />
    );
  return (
    <Dialog
      title={t.importReport}
      size="lg"
      onClose={onClose}
      onSubmit={() => read.mutate(addresses)}
      footer={
        <>
          <CancelButton onPress={onClose} />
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
      {[...asked].map(([name, reason], index) => {
        const address = addresses.get(name) ?? "";
        return (
          <TextField
            key={name}
            className="wrap-anywhere"
            autoFocus={index === 0}
            label={name === "" ? t.whichServer : t.serverOf(name)}
            description={`${reason} ${t.addressHelp}`}
            placeholder="27000@lic01.example.com"
            value={address}
            onChange={(typed) => setAddresses(new Map(addresses).set(name, typed))}
          />
        );
      })}
      {read.isError && <ErrorState error={read.error} />}
    </Dialog>
  );
}

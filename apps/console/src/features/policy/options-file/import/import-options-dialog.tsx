import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import type { Pool } from "@usher/engine";
import { likelyVendor, type OptionsManager } from "@usher/importers/options";
import type { OptionsAnswer } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useStore } from "zustand";
import { useCan } from "../../../../api/session.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Callout } from "../../../../ui/callout.tsx";
import { CancelButton } from "../../../../ui/cancel-button.tsx";
import { Checkbox } from "../../../../ui/checkbox.tsx";
import { Dialog } from "../../../../ui/dialog.tsx";
import { Disclosure } from "../../../../ui/disclosure.tsx";
import { ErrorState } from "../../../../ui/error-state.tsx";
import { toast } from "../../../../ui/toast.tsx";
import { useDebounced } from "../../../../ui/use-debounced.ts";
import { FileList } from "../../../setup/imports/file-list.tsx";
import { createPickedFiles, type PickedFile } from "../../../setup/imports/picked-files.ts";
import { READ_ONCE, upload } from "../../../setup/imports/upload.ts";
import { WarningList } from "../../../setup/imports/warning-list.tsx";
import { saveEdits } from "../../draft/save-edits.ts";
import { EditsPreview } from "../../preview/edits-preview.tsx";
import { EditActions } from "../../save-bar/edit-actions.tsx";
import { messages } from "./messages.ts";
import { OptionLines } from "./option-lines.tsx";
import { readHeld } from "./read-held.ts";
import { VendorFields } from "./vendor-fields.tsx";

interface ImportOptionsDialogProps {
  file: PickedFile;
  pools: readonly Pool[];
  /** What the admin has said of the file already. */
  known?: { vendor: string; manager?: OptionsManager };
  onClose: () => void;
  onSaved: () => void;
}

export function ImportOptionsDialog({ file, pools, known, onClose, onSaved }: ImportOptionsDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const canSave = useCan("editor");
  const [store] = useState(() => createPickedFiles([file]));
  const picked = useStore(store);
  const [typed, setVendor] = useState(known?.vendor ?? likelyVendor(file.file.name, pools) ?? "");
  const [manager, setManager] = useState(known?.manager);
  const [projects, setProjects] = useState(false);
  const vendor = useDebounced(typed.trim(), 300);

  const settings = { vendor, manager, projects: String(projects) };
  const read = useQuery({
    ...READ_ONCE,
    queryKey: ["import", picked.files.map(({ key }) => key), settings, locale],
    queryFn: async ({ signal }) =>
      upload<OptionsAnswer>("options", (await readHeld(picked.files[0])).text, settings, signal),
    enabled: vendor !== "",
    placeholderData: keepPreviousData,
  });
  const shown = vendor === "" ? undefined : read.data;
  const current = read.isPlaceholderData || vendor !== typed.trim() ? undefined : shown;
  const removed = shown?.edits.filter(({ value }) => value === null) ?? [];

  const save = useMutation({
    async mutationFn({ edits, revision }: OptionsAnswer): Promise<void> {
      if (!(await saveEdits(edits, { action: "import", basedOn: revision, onProposed: onSaved }))) return;
      toast(t.optionsSaved(edits.length));
      onSaved();
    },
  });

  return (
    <Dialog
      title={`${t.importOptions}: ${file.file.name}`}
      size="xl"
      onClose={onClose}
      footer={
        <>
          <p className="mr-auto text-xs text-muted">{canSave ? t.serverStillEnforces : t.previewOnly}</p>
          <CancelButton onPress={onClose} />
          <EditActions
            edits={current?.edits.map((edit) => ({ ...edit, version: current.revision }))}
            title={`${t.importOptions}: ${vendor}`}
            onProposed={onSaved}
            save={{
              label: t.saveChanges(shown?.edits.length ?? 0),
              isPending: save.isPending,
              onPress: () => current && save.mutate(current),
            }}
          />
        </>
      }
    >
      <VendorFields
        hasHelp
        pools={pools}
        vendor={typed}
        manager={manager ?? shown?.manager}
        onVendor={setVendor}
        onManager={setManager}
      />
      {/project/i.test(file.head) && (
        <Checkbox isSelected={projects} onChange={setProjects}>
          {t.projects}
        </Checkbox>
      )}
      {read.isError && <FileList picked={picked} failure={read.error} />}
      {read.isError && <ErrorState error={read.error} onRetry={read.refetch} />}
      {save.isError && <ErrorState error={save.error} />}
      {shown?.edits.length === 0 && <Callout>{t.optionsChangeNothing}</Callout>}
      {removed.length > 0 && (
        <Callout tone="warning" title={t.removes(removed.length)}>
          {removed.map(({ id }) => id).join(", ")}
        </Callout>
      )}
      {shown && <WarningList warnings={shown.warnings.filter(({ line }) => line === undefined)} />}
      {shown && <OptionLines imported={shown} />}
      {shown?.edits[0] && (
        <Disclosure title={t.changesAndFindings}>
          <EditsPreview edits={shown.edits} />
        </Disclosure>
      )}
    </Dialog>
  );
}

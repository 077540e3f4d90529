import { Activity, Dices, FileUp, Plus } from "lucide-react";
import { type ReactElement, Suspense, useState } from "react";
import { useCan } from "../../../../api/session.ts";
import { refreshLibrary } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button, type ButtonLook } from "../../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../../ui/menu.tsx";
import { onDemand } from "../../../../ui/on-demand.tsx";
import { messages } from "./messages.ts";
import { RecordDialog } from "./record-dialog.tsx";

const ImportHistoryDialog = onDemand(
  async () => (await import("../../../setup/imports/history/import-history-dialog.tsx")).ImportHistoryDialog,
);
const GenerateDialog = onDemand(async () => (await import("./generate-dialog.tsx")).GenerateDialog);

interface NewWorkloadMenuProps extends Pick<ButtonLook, "variant"> {
  onAdded: (workloadId: string) => void;
}

export function NewWorkloadMenu({ variant, onAdded }: NewWorkloadMenuProps): ReactElement {
  const t = useMessages(messages);
  const [dialog, setDialog] = useState<"import" | "generate" | "record">();
  const close = (): void => setDialog(undefined);
  const canEdit = useCan("editor");

  async function added(id: string): Promise<void> {
    await refreshLibrary();
    onAdded(id);
  }

  const trigger = (
    <Button variant={variant} icon={Plus}>
      {t.newWorkload}
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} placement="bottom start">
        <MenuItem icon={FileUp} description={t.importHelp} onAction={() => setDialog("import")}>
          {t.importHistory}
        </MenuItem>
        <MenuItem isDisabled={!canEdit} icon={Activity} description={t.recordHelp} onAction={() => setDialog("record")}>
          {t.record}
        </MenuItem>
        <MenuItem
          isDisabled={!canEdit}
          icon={Dices}
          description={t.generateHelp}
          onAction={() => setDialog("generate")}
        >
          {t.generateWorkload}
        </MenuItem>
      </Menu>
      <Suspense>
        {dialog === "import" && <ImportHistoryDialog onOpenChange={close} onImported={added} />}
        {dialog === "generate" && <GenerateDialog onAdded={added} onClose={close} />}
        {dialog === "record" && <RecordDialog onAdded={added} onClose={close} />}
      </Suspense>
    </>
  );
}

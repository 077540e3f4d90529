import { Activity, Dices, FileUp, Plus } from "lucide-react";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button, type ButtonLook } from "../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { refreshLibrary } from "../api.ts";
import { GenerateDialog } from "./generate-dialog.tsx";
import { messages } from "./messages.ts";
import { RecordDialog } from "./record-dialog.tsx";

const ImportHistoryDialog = lazy(async () => ({
  default: (await import("../../imports/import-history-dialog.tsx")).ImportHistoryDialog,
}));

interface NewWorkloadMenuProps extends Pick<ButtonLook, "variant"> {
  onAdded: (workloadId: string) => void;
}

export function NewWorkloadMenu({ variant, onAdded }: NewWorkloadMenuProps): ReactElement | null {
  const t = useMessages(messages);
  const [dialog, setDialog] = useState<"import" | "generate" | "record">();
  const close = (): void => setDialog(undefined);
  if (!useCan("editor")) return null;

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
        <MenuItem icon={Activity} description={t.recordHelp} onAction={() => setDialog("record")}>
          {t.record}
        </MenuItem>
        <MenuItem icon={Dices} description={t.generateHelp} onAction={() => setDialog("generate")}>
          {t.generateWorkload}
        </MenuItem>
      </Menu>
      <Suspense>
        {dialog === "import" && <ImportHistoryDialog isOpen onOpenChange={close} onImported={added} />}
        {dialog === "generate" && <GenerateDialog onAdded={added} onClose={close} />}
        {dialog === "record" && <RecordDialog onAdded={added} onClose={close} />}
      </Suspense>
    </>
  );
}

import { FileInput } from "lucide-react";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useCan } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button, type ButtonLook } from "../../ui/button.tsx";
import { messages } from "./button-messages.ts";
import type { MergeDialogProps } from "./merge-dialog.tsx";

const ImportInventoryDialog = lazy(async () => ({
  default: (await import("./import-inventory-dialog.tsx")).ImportInventoryDialog,
}));

export function ImportInventoryButton({
  onMerged,
  ...look
}: ButtonLook & Pick<MergeDialogProps, "onMerged">): ReactElement | null {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  if (!useCan("editor")) return null;
  return (
    <>
      <Button icon={FileInput} {...look} onPress={() => setOpen(true)}>
        {t.importReport}
      </Button>
      <Suspense>{isOpen && <ImportInventoryDialog onClose={() => setOpen(false)} onMerged={onMerged} />}</Suspense>
    </>
  );
}

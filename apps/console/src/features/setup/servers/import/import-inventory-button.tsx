import { FileInput } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button, type ButtonLook } from "../../../../ui/button.tsx";
import { onDemand } from "../../../../ui/on-demand.tsx";
import type { MergeDialogProps } from "./merge-dialog.tsx";
import { messages } from "./messages.ts";

const ImportInventoryDialog = onDemand(
  async () => (await import("./import-inventory-dialog.tsx")).ImportInventoryDialog,
);

/** A viewer gets as far as the preview. */
export function ImportInventoryButton({
  onMerged,
  ...look
}: ButtonLook & Pick<MergeDialogProps, "onMerged">): ReactElement {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={FileInput} {...look} onPress={() => setOpen(true)}>
        {t.importReport}
      </Button>
      {isOpen && <ImportInventoryDialog onClose={() => setOpen(false)} onMerged={onMerged} />}
    </>
  );
}

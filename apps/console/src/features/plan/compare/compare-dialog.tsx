import type { Edit } from "@usher/engine";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { shownWorkloadId } from "../simulator/last-workload.ts";
import { CompareEdits } from "./compare-edits.tsx";
import { messages } from "./messages.ts";

export function CompareDialog({ edits, onClose }: { edits: readonly Edit[]; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  return (
    <Dialog title={t.title} size="xl" onClose={onClose}>
      <CompareEdits edits={edits} workloadId={shownWorkloadId()} />
    </Dialog>
  );
}

import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { api, refreshLibrary, type WorkloadInfo } from "../api.ts";
import { messages } from "./messages.ts";

export function DeleteWorkloadDialog({
  workload,
  onClose,
}: {
  workload: WorkloadInfo;
  onClose: () => void;
}): ReactElement {
  const t = useMessages(messages);

  async function remove(): Promise<void> {
    await api.workloads[":id"].$delete({ param: { id: workload.id } });
    void refreshLibrary();
  }

  return (
    <ConfirmDialog title={t.deleteWorkload} action={t.delete} onConfirm={remove} onClose={onClose}>
      <p className="wrap-anywhere">{t.deleteWorkloadWarning(workload.name)}</p>
    </ConfirmDialog>
  );
}

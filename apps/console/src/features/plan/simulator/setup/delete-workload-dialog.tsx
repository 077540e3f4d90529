import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api, refreshLibrary, scenariosQuery, type WorkloadInfo } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { ConfirmDialog } from "../../../../ui/confirm-dialog.tsx";
import { messages } from "./messages.ts";

export function DeleteWorkloadDialog({
  workload,
  onClose,
}: {
  workload: WorkloadInfo;
  onClose: () => void;
}): ReactElement {
  const t = useMessages(messages);
  const scenarios = useQuery(scenariosQuery).data?.filter(({ settings }) => settings.workloadId === workload.id);

  async function remove(): Promise<void> {
    await api.workloads[":id"].$delete({ param: { id: workload.id } });
    void refreshLibrary();
  }

  return (
    <ConfirmDialog title={t.deleteWorkload} action={t.delete} onConfirm={remove} onClose={onClose}>
      <p className="wrap-anywhere">{t.deleteWorkloadWarning(workload.name)}</p>
      <ul className="list-disc pl-5 wrap-anywhere">
        {scenarios?.map(({ id, name, createdBy }) => (
          <li key={id}>
            {name} <span className="text-muted">{createdBy}</span>
          </li>
        ))}
      </ul>
    </ConfirmDialog>
  );
}

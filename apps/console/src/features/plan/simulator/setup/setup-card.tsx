import { useQuery } from "@tanstack/react-query";
import type { EditedDocument } from "@usher/simulator";
import { GitCompareArrows, Trash2, Unplug, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../../api/session.ts";
import type { RunSettings, WorkloadInfo } from "../../../../api/simulation.ts";
import { api, refreshLibrary, scenariosQuery } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { ConfirmDialog } from "../../../../ui/confirm-dialog.tsx";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { DraftDialog } from "./draft-dialog.tsx";
import { EditList } from "./edit-list.tsx";
import { messages } from "./messages.ts";
import { NewWorkloadMenu } from "./new-workload-menu.tsx";
import { OutageDialog } from "./outage-dialog.tsx";
import { OutageTimeline } from "./outage-timeline.tsx";
import { WorkloadSelect } from "./workload-select.tsx";

function DeleteWorkloadDialog({ workload, onClose }: { workload: WorkloadInfo; onClose: () => void }): ReactElement {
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

interface SetupCardProps {
  settings: RunSettings;
  workload: WorkloadInfo;
  workloads: WorkloadInfo[];
  edited?: EditedDocument[];
  onChange: (settings: RunSettings) => void;
}

export function SetupCard({ settings, workload, workloads, edited, onChange }: SetupCardProps): ReactElement {
  const t = useMessages(messages);
  const canDelete = useCan("editor") && workload.source !== "recent" && workload.source !== "sample";
  const [dialog, setDialog] = useState<"outage" | "draft" | "delete">();
  const close = (): void => setDialog(undefined);
  const change = (part: Partial<RunSettings>): void => onChange({ ...settings, ...part });
  // Outages lie on one workload's timeline.
  const switchTo = (workloadId: string): void => change({ workloadId, outages: [] });

  return (
    <section aria-label={t.setup} className="card divide-y">
      <div className="flex flex-wrap items-start gap-2 p-4">
        <WorkloadSelect className="w-96 max-w-full" workloads={workloads} value={workload} onChange={switchTo} />
        <div className="flex gap-2 sm:mt-5">
          <NewWorkloadMenu onAdded={switchTo} />
          {canDelete && <IconButton icon={Trash2} label={t.deleteWorkload} onPress={() => setDialog("delete")} />}
        </div>
        <div className="flex flex-wrap gap-2 max-lg:basis-full lg:mt-5 lg:ml-auto">
          <Button icon={Unplug} onPress={() => setDialog("outage")}>
            {t.addOutage}
          </Button>
          <Button icon={GitCompareArrows} onPress={() => setDialog("draft")}>
            {t.compareWith}
          </Button>
        </div>
      </div>
      {settings.outages.length > 0 && (
        <OutageTimeline workload={workload} outages={settings.outages} onChange={(outages) => change({ outages })} />
      )}
      {settings.edits && (
        <div className="flex items-center justify-between gap-4 py-2 pr-3 pl-4">
          <EditList edits={settings.edits} edited={edited} />
          <IconButton icon={X} label={t.stopComparing} onPress={() => change({ edits: undefined })} />
        </div>
      )}
      {dialog === "outage" && (
        <OutageDialog
          workload={workload}
          onClose={close}
          onAdd={(outage) => change({ outages: [...settings.outages, outage] })}
        />
      )}
      {dialog === "draft" && <DraftDialog onClose={close} onChoose={(edit) => change({ edits: [edit] })} />}
      {dialog === "delete" && <DeleteWorkloadDialog workload={workload} onClose={close} />}
    </section>
  );
}

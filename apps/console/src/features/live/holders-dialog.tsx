import { type ReactElement, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { SegmentedControl } from "../../ui/segmented-control.tsx";
import { HolderList } from "./holder-list.tsx";
import { messages } from "./messages.ts";

interface HoldersDialogProps {
  pool: string;
  server: string;
  onClose: () => void;
}

export function HoldersDialog({ pool, server, onClose }: HoldersDialogProps): ReactElement {
  const t = useMessages(messages);
  const [scope, setScope] = useState<"pool" | "all">("pool");
  return (
    <Dialog size="xl" title={t.holdersOn(server)} onClose={onClose}>
      <div className="flex">
        <SegmentedControl
          label={t.pools}
          value={scope}
          onChange={setScope}
          options={[
            { value: "pool", label: pool },
            { value: "all", label: t.allPools },
          ]}
        />
      </div>
      <div className="card relative overflow-x-auto">
        <HolderList server={server} pool={scope === "pool" ? pool : undefined} search="" />
      </div>
    </Dialog>
  );
}

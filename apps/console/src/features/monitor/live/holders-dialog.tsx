import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { HolderList } from "./holder-list.tsx";
import { messages } from "./messages.ts";

interface HoldersDialogProps {
  pool: string;
  server: string;
  /** Whoever is emptying a machine needs all its pools. */
  isKeptOff: boolean;
  onClose: () => void;
}

export function HoldersDialog({ pool, server, isKeptOff, onClose }: HoldersDialogProps): ReactElement {
  const t = useMessages(messages);
  const [scope, setScope] = useState<"pool" | "all">(isKeptOff ? "all" : "pool");
  return (
    <Dialog size="xl" title={t.holdersOn(server)} onClose={onClose}>
      <div className="flex flex-wrap items-center gap-2">
        <SegmentedControl
          label={t.pools}
          value={scope}
          onChange={setScope}
          options={[
            { value: "pool", label: t.thisPool },
            { value: "all", label: t.allPools },
          ]}
        />
        {scope === "pool" && <span className="min-w-0 text-muted wrap-anywhere">{pool}</span>}
      </div>
      <div className="card relative overflow-x-auto">
        <HolderList server={server} pool={scope === "pool" ? pool : undefined} />
      </div>
    </Dialog>
  );
}

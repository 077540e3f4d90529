import type { Pool } from "@usher/engine";
import type { OptionsManager } from "@usher/importers/options";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { ComboBox } from "../../../../ui/combo-box.tsx";
import { Select } from "../../../../ui/select.tsx";
import { messages } from "./messages.ts";

interface VendorFieldsProps {
  pools: readonly Pool[];
  vendor: string;
  manager: OptionsManager | undefined;
  hasHelp?: boolean;
  onVendor: (vendor: string) => void;
  onManager: (manager: OptionsManager) => void;
}

const MANAGERS = [
  { value: "flexlm", label: "FlexLM" },
  { value: "rlm", label: "RLM" },
] as const;

/** Whose options file it is. */
export function VendorFields({
  pools,
  vendor,
  manager,
  hasHelp,
  onVendor,
  onManager,
}: VendorFieldsProps): ReactElement {
  const t = useMessages(messages);
  return (
    <div className="grid items-start gap-3 sm:grid-cols-2">
      <ComboBox
        label={t.vendor}
        description={hasHelp && t.optionsVendorHelp}
        suggestions={[...new Set(pools.map((pool) => pool.vendor))]}
        value={vendor}
        onChange={onVendor}
      />
      <Select
        label={t.manager}
        description={hasHelp && t.managerHelp}
        options={MANAGERS}
        value={manager ?? null}
        onChange={onManager}
      />
    </div>
  );
}

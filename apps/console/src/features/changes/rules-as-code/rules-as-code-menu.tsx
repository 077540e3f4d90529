import { Braces, ChevronDown, Download, Upload } from "lucide-react";
import { type ReactElement, useState } from "react";
import { policyApi } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { download } from "../../../ui/download.ts";
import { Menu, MenuItem, MenuSeparator } from "../../../ui/menu.tsx";
import { onDemand } from "../../../ui/on-demand.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { messages } from "./messages.ts";

const ImportDialog = onDemand(async () => (await import("./import-dialog.tsx")).ImportDialog);

function save(fileName: string, answer: Promise<Pick<Response, "blob">>): void {
  answer
    .then(async (response) => download(fileName, await response.blob(), "application/octet-stream"))
    .catch(toastError);
}

function exportAs(format: "yaml" | "json"): void {
  save(`usher-rules.${format}`, policyApi.policy.$get({ query: { format } }));
}

export function RulesAsCodeMenu(): ReactElement {
  const t = useMessages(messages);
  const [isImporting, setImporting] = useState(false);
  const trigger = (
    <Button>
      {t.menu}
      <ChevronDown className="size-3.5 text-muted" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem icon={Upload} description={t.importHelp} onAction={() => setImporting(true)}>
          {t.import}
        </MenuItem>
        <MenuItem icon={Download} description={t.exportHelp} onAction={() => exportAs("yaml")}>
          {t.exportYaml}
        </MenuItem>
        <MenuItem icon={Download} onAction={() => exportAs("json")}>
          {t.exportJson}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Braces} onAction={() => save("rule-file.schema.json", policyApi.policy["schema.json"].$get())}>
          {t.schema}
        </MenuItem>
      </Menu>
      {isImporting && <ImportDialog onClose={() => setImporting(false)} />}
    </>
  );
}

import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { likelyVendor, type OptionsManager } from "@usher/importers/options";
import type { ExportAnswer } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useStore } from "zustand";
import { hasStatus } from "../../../api/api-error.ts";
import { API_ROOT, apiFetch } from "../../../api/client.ts";
import { poolsQuery } from "../../../api/policy.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { FileDrop } from "../../../ui/file-drop.tsx";
import { LoadingState } from "../../../ui/loading-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { FileList } from "../../setup/imports/file-list.tsx";
import { createPickedFiles } from "../../setup/imports/picked-files.ts";
import { ImportOptionsDialog } from "./import/import-options-dialog.tsx";
import { readHeld } from "./import/read-held.ts";
import { VendorFields } from "./import/vendor-fields.tsx";
import { messages } from "./messages.ts";
import { WrittenFile } from "./written-file.tsx";

/** Outlives the page, so that mending a rule loses no file. */
const dropped = createPickedFiles();

export function OptionsPage(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const pools = useQuery(poolsQuery).data?.pools ?? [];
  const picked = useStore(dropped);
  const [file] = picked.files;
  const linked = useSearch({ from: "/app/options", select: (search) => search.vendor });
  const [chosen, setVendor] = useState<string>();
  const [manager, setManager] = useState<OptionsManager>();
  const [isEmpty, setEmpty] = useState(false);
  const [isImporting, setImporting] = useState(false);
  const typed = chosen ?? likelyVendor(file?.name ?? "", pools) ?? linked ?? "";
  const vendor = useDebounced(typed.trim(), 300);
  const isGiven = file ? !file.needsEncoding : isEmpty;

  const written = useQuery({
    queryKey: ["options-file", file?.key, vendor, manager, locale],
    async queryFn({ signal }) {
      const held = await readHeld(file);
      const query = new URLSearchParams({ vendor, ...(manager && { manager }) });
      const response = await apiFetch(`${API_ROOT}/export/options?${query}`, {
        method: "POST",
        body: held.text,
        signal,
      });
      return { held, answer: (await response.json()) as ExportAnswer };
    },
    enabled: isGiven && vendor !== "",
    gcTime: 0,
    retry: false,
  });
  // A file that is out of date must not be there to download.
  const shown = isGiven && written.isSuccess && vendor === typed.trim() ? written.data : undefined;

  function take(given?: File): void {
    picked.remove(picked.files);
    setEmpty(!given);
    if (given) void picked.add([given]);
  }

  return (
    <Page title={t.title} description={t.description}>
      <Card>
        <VendorFields
          pools={pools}
          vendor={typed}
          manager={manager ?? shown?.answer.manager}
          onVendor={setVendor}
          onManager={setManager}
        />
        <FileDrop label={t.drop} onFile={take} />
        <FileList picked={picked} wanted="policy" failure={written.error} />
        <div className="flex flex-wrap items-center justify-between gap-2">
          <p className="text-xs text-muted">{t.passwords}</p>
          {!file && !isEmpty && <Button onPress={() => take()}>{t.startEmpty}</Button>}
        </div>
      </Card>
      {isGiven && typed.trim() === "" && <Callout>{t.needsVendor}</Callout>}
      {written.isLoading && <LoadingState />}
      {hasStatus(written.error, 409) ? (
        <Callout
          tone="warning"
          title={t.importFirst}
          actions={
            <Button variant="primary" onPress={() => setImporting(true)}>
              {t.import}
            </Button>
          }
        >
          {written.error.message}
        </Callout>
      ) : (
        written.error && <ErrorState error={written.error} onRetry={written.refetch} />
      )}
      {shown && <WrittenFile {...shown} name={file?.file.name.replace(/\.gz$/, "") ?? `${vendor}.opt`} />}
      {isImporting && file && (
        <ImportOptionsDialog
          file={file}
          pools={pools}
          known={{ vendor, manager }}
          onClose={() => setImporting(false)}
          onSaved={() => setImporting(false)}
        />
      )}
    </Page>
  );
}

import { useMutation } from "@tanstack/react-query";
import { FIELDS, type HistoryPreview, missingColumns, type Question } from "@usher/importers";
import type { StoredHistory } from "@usher/server/imports/routes.ts";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { ApiError } from "../../api/api-error.ts";
import { useSession } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { ComboBox } from "../../ui/combo-box.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { ColumnMappingFields } from "./column-mapping.tsx";
import { type Answers, HistoryQuestions } from "./history-questions.tsx";
import { messages } from "./messages.ts";
import { upload } from "./upload.ts";
import { NO_VENDORS, type VendorAnswers, VendorQuestions } from "./vendor-questions.tsx";

interface HistoryFormProps {
  file: File;
  preview: HistoryPreview;
  knownVendors: string[];
  onStored: (history: StoredHistory) => void;
  onBack: () => void;
  onClose: () => void;
}

const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

function vendorSettings({ all, each }: VendorAnswers): Record<string, string | undefined> {
  const licences = [...each].filter(([, vendor]) => vendor.trim()).map(([name, vendor]) => `${name}=${vendor.trim()}`);
  return { vendor: all.trim() || undefined, licences: licences.join(",") || undefined };
}

/** Asks what the file's beginning leaves open, then whatever the server finds open in the rest. */
export function HistoryForm({
  file,
  preview,
  knownVendors,
  onStored,
  onBack,
  onClose,
}: HistoryFormProps): ReactElement {
  const t = useMessages(messages);
  const [name, setName] = useState(file.name.slice(0, 100));
  const [timeZone, setTimeZone] = useState(useSession().timeZone);
  const [columns, setColumns] = useState(preview.format === "csv" ? preview.columns : undefined);
  const [asked, setAsked] = useState<Partial<Record<Question, string>>>({});
  const [answers, setAnswers] = useState<Answers>({});
  const [unknown, setUnknown] = useState<string[]>([]);
  const [vendors, setVendors] = useState(NO_VENDORS);
  const [failure, setFailure] = useState<Error>();
  const uploading = useRef<AbortController>(undefined);
  useEffect(() => () => uploading.current?.abort(), []);

  const store = useMutation({
    mutationFn(): Promise<StoredHistory> {
      setFailure(undefined);
      uploading.current = new AbortController();
      const mapping = Object.fromEntries(
        columns ? FIELDS.map((field) => [`column.${field}`, columns[field] ?? ""]) : [],
      );
      const settings = {
        name: name.trim(),
        timeZone: timeZone.trim(),
        ...answers,
        ...vendorSettings(vendors),
        ...mapping,
      };
      return upload("workload", file, settings, uploading.current.signal);
    },
    onSuccess: onStored,
    onError(error): void {
      const { question, names = [] } = (error instanceof ApiError ? error.problem : {}) as {
        question?: Question;
        names?: string[];
      };
      if (!question || question === "columns" || asked[question]) setFailure(error);
      if (question) setAsked({ ...asked, [question]: error.message });
      setUnknown([...new Set([...unknown, ...names])]);
    },
  });
  const isReady = name.trim() !== "" && (!columns || missingColumns(columns).length === 0);

  return (
    <Dialog
      title={t.importHistory}
      size="lg"
      onClose={onClose}
      onSubmit={() => isReady && !store.isPending && store.mutate()}
      footer={
        <>
          <p role="status" className="mr-auto text-xs text-muted">
            {store.isPending && t.importing}
          </p>
          <Button onPress={onBack}>{store.isPending ? t.cancel : t.back}</Button>
          <Button type="submit" variant="primary" isDisabled={!isReady} isPending={store.isPending}>
            {t.import}
          </Button>
        </>
      }
    >
      <p className="flex items-center gap-2 wrap-anywhere">
        <Badge tone="accent">{t.formats[preview.format]}</Badge> {file.name}
      </p>
      {failure && <ErrorState error={failure} />}
      <HistoryQuestions asked={asked} value={answers} onChange={setAnswers} />
      {unknown.length > 0 && (
        <VendorQuestions names={unknown} suggestions={knownVendors} value={vendors} onChange={setVendors} />
      )}
      <div className="grid items-start gap-3 sm:grid-cols-2">
        <TextField autoFocus label={t.name} value={name} onChange={setName} />
        <ComboBox
          label={t.timeZone}
          description={t.timeZoneHelp}
          suggestions={TIME_ZONES}
          value={timeZone}
          onChange={setTimeZone}
        />
      </div>
      {preview.format === "csv" && columns && (
        <ColumnMappingFields header={preview.header} rows={preview.rows} value={columns} onChange={setColumns} />
      )}
    </Dialog>
  );
}

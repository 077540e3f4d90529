import { useQuery } from "@tanstack/react-query";
import { type Question, SACCT_FIELDS } from "@usher/importers";
import { type ReactElement, useState } from "react";
import { useStore } from "zustand";
import { ApiError } from "../../api/api-error.ts";
import { poolsQuery } from "../../api/policy.ts";
import { useCan, useSession } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { ComboBox } from "../../ui/combo-box.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { FileDrop } from "../../ui/file-drop.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { Progress } from "../simulator/progress.tsx";
import { ColumnMappingFields } from "./column-mapping.tsx";
import { FileList } from "./file-list.tsx";
import { type Answers, HistoryQuestions } from "./history-questions.tsx";
import { HistorySummary } from "./history-summary.tsx";
import { messages } from "./messages.ts";
import { createPickedFiles, type PickedFile } from "./picked-files.ts";
import { type HistoryImport, useHistoryImport } from "./use-history-import.ts";
import { useTableLayout } from "./use-table-layout.ts";
import { NO_VENDORS, VendorQuestions, vendorSettings } from "./vendor-questions.tsx";

interface ImportHistoryDialogProps {
  files?: PickedFile[];
  onOpenChange: (isOpen: boolean) => void;
  onImported: (workloadId: string) => void;
}

const SACCT_COMMAND = `sacct -a -X -P -S now-7days \\\n  -o ${SACCT_FIELDS}`;
const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];
const ASKED_BY_A_FIELD: (Question | undefined)[] = ["dateOrder", "durationUnit"];

/** What the files leave open, each with its reason, and the licences that have no vendor. */
function openQuestions({ summary, failure }: HistoryImport): {
  reasons: Partial<Record<Question, string>>;
  names: string[];
} {
  const question = failure instanceof ApiError ? (failure.problem.question as Question | undefined) : undefined;
  const undated = summary?.warnings.find(({ code }) => code === "AssumedStartDate");
  return {
    reasons: {
      ...(undated && { startDate: undated.message }),
      ...(question && ASKED_BY_A_FIELD.includes(question) && { [question]: failure?.message }),
    },
    names: summary?.source.unknownVendors ?? [],
  };
}

/** Shows what the files hold as they are dropped, asks what they leave open, and stores them as one workload. */
export function ImportHistoryDialog({
  files: given,
  onOpenChange,
  onImported,
}: ImportHistoryDialogProps): ReactElement {
  const t = useMessages(messages);
  const canSave = useCan("editor");
  const pools = useQuery(poolsQuery).data?.pools;
  const [store] = useState(() => createPickedFiles(given));
  const picked = useStore(store);
  const files = picked.files.filter(({ use }) => use === "history");
  const [typedName, setName] = useState<string>();
  const [timeZone, setTimeZone] = useState(useSession().timeZone);
  const [answers, setAnswers] = useState<Answers>({});
  const [vendors, setVendors] = useState(NO_VENDORS);
  const table = useTableLayout(files);

  const settings = { timeZone: timeZone.trim(), ...answers, ...vendorSettings(vendors), ...table?.settings };
  const history = useHistoryImport(files, settings, files.length > 0 && (table?.isComplete ?? true));
  const { summary, failure, progress, save } = history;

  // A question stays on the page once it is answered, so that the answer can be changed.
  const open = openQuestions(history);
  const [asked, setAsked] = useState(open);
  const known = new Set(asked.names);
  if (
    Object.keys(open.reasons).some((question) => !(question in asked.reasons)) ||
    open.names.some((name) => !known.has(name))
  ) {
    setAsked({ reasons: { ...asked.reasons, ...open.reasons }, names: [...new Set([...asked.names, ...open.names])] });
  }

  const name = typedName ?? files[0]?.file.name.slice(0, 100) ?? "";
  const hasOpenQuestion = Object.keys(open.reasons).length > 0 || open.names.length > 0;
  const isSavable = canSave && history.isCurrent && !hasOpenQuestion && name.trim() !== "" && !save.isPending;
  const close = (): void => onOpenChange(false);

  function submit(): void {
    if (!isSavable) return;
    save.mutate(name.trim(), {
      onSuccess(workloadId): void {
        close();
        onImported(workloadId);
      },
    });
  }

  return (
    <Dialog
      title={t.importHistory}
      size="lg"
      onClose={close}
      onSubmit={submit}
      footer={
        <>
          <p className="mr-auto text-xs text-muted">{canSave ? hasOpenQuestion && t.answerFirst : t.previewOnly}</p>
          <Button onPress={close}>{t.cancel}</Button>
          <Button type="submit" variant="primary" isDisabled={!isSavable && !save.isPending} isPending={save.isPending}>
            {t.saveWorkload}
          </Button>
        </>
      }
    >
      <FileDrop label={t.dropHistory} onFiles={picked.add} />
      <FileList picked={picked} wanted="history" failure={failure} />
      {files.length === 0 ? (
        <>
          <p className="text-muted">{t.historyHelp}</p>
          <CodeBlock label="sacct" text={SACCT_COMMAND} />
        </>
      ) : (
        <div className="grid items-start gap-3 sm:grid-cols-2">
          <TextField label={t.name} value={name} onChange={setName} />
          <ComboBox
            label={t.timeZone}
            description={t.timeZoneHelp}
            suggestions={TIME_ZONES}
            value={timeZone}
            onChange={setTimeZone}
          />
        </div>
      )}
      {table && <ColumnMappingFields table={table} />}
      <HistoryQuestions asked={asked.reasons} summary={summary} value={answers} onChange={setAnswers} />
      {asked.names.length > 0 && (
        <VendorQuestions
          names={asked.names}
          suggestions={[...new Set(pools?.map(({ vendor }) => vendor))]}
          note={t.notALicence}
          value={vendors}
          onChange={setVendors}
        />
      )}
      {progress !== undefined && <Progress label={t.importing} share={progress} onCancel={close} />}
      {failure && !hasOpenQuestion && <ErrorState error={failure} onRetry={history.retry} />}
      {save.isError && <ErrorState error={save.error} />}
      {summary && <HistorySummary history={summary} pools={pools} />}
    </Dialog>
  );
}

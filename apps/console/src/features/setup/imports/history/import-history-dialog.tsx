import { useQuery } from "@tanstack/react-query";
import { missingColumns, SACCT_FIELDS } from "@usher/importers";
import { type ReactElement, useMemo, useState } from "react";
import { useStore } from "zustand";
import { ApiError } from "../../../../api/api-error.ts";
import { poolsQuery } from "../../../../api/policy.ts";
import { useCan, useSession } from "../../../../api/session.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { CancelButton } from "../../../../ui/cancel-button.tsx";
import { CodeBlock } from "../../../../ui/code-block.tsx";
import { ComboBox } from "../../../../ui/combo-box.tsx";
import { Dialog } from "../../../../ui/dialog.tsx";
import { ErrorState } from "../../../../ui/error-state.tsx";
import { FileDrop } from "../../../../ui/file-drop.tsx";
import { Progress } from "../../../../ui/progress.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { FileList } from "../file-list.tsx";
import { createPickedFiles, type PickedFile, suits } from "../picked-files.ts";
import { NO_VENDORS, VendorQuestions, vendorSettings } from "../vendor-questions.tsx";
import { ColumnMappingFields } from "./column-mapping.tsx";
import { type FileQuestion, FileQuestionField } from "./file-questions.tsx";
import { type Answers, HistoryQuestions } from "./history-questions.tsx";
import { HistorySummary } from "./history-summary.tsx";
import { messages } from "./messages.ts";
import { answersKey, type FileAnswers, tablesIn } from "./tables.ts";
import { useHistoryImport } from "./use-history-import.ts";

interface ImportHistoryDialogProps {
  files?: PickedFile[];
  onOpenChange: (isOpen: boolean) => void;
  onImported: (workloadId: string, files: PickedFile[]) => void;
}

const SACCT_COMMAND = `sacct -a -X -P -S now-7days \\\n  -o ${SACCT_FIELDS}`;
const NO_PROBLEM: Record<string, unknown> = {};
const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

interface Questions {
  undated?: string;
  ofFiles: FileQuestion[];
  /** The licences that have no vendor. */
  names: string[];
}

/** A question stays on the page once it is answered, so that the answer can be changed. */
function useAsked(open: Questions): Questions {
  const [asked, setAsked] = useState(open);
  const known = new Set(asked.names);
  const names = open.names.filter((name) => !known.has(name));
  const ofFiles = open.ofFiles.filter(
    ({ key, question }) => !asked.ofFiles.some((each) => each.key === key && each.question === question),
  );
  if (names.length > 0 || ofFiles.length > 0 || (open.undated && !asked.undated)) {
    const undated = asked.undated ?? open.undated;
    setAsked({ undated, ofFiles: [...asked.ofFiles, ...ofFiles], names: [...asked.names, ...names] });
  }
  return asked;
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
  const files = useMemo(() => picked.files.filter((each) => suits(each, "history")), [picked.files]);
  const [typedName, setName] = useState<string>();
  const [timeZone, setTimeZone] = useState(useSession().timeZone);
  const [answers, setAnswers] = useState<Answers>({});
  const [vendors, setVendors] = useState(NO_VENDORS);
  const [fileAnswers, setFileAnswers] = useState<FileAnswers>({});
  const tables = useMemo(() => tablesIn(files, fileAnswers), [files, fileAnswers]);

  const history = useHistoryImport(
    files.map((file) => ({ ...file, answers: fileAnswers[answersKey(file)] })),
    { timeZone: timeZone.trim(), ...answers, ...vendorSettings(vendors) },
    files.length > 0 && tables.every(({ columns }) => missingColumns(columns).length === 0),
  );
  const { summary, failure, progress, save } = history;

  const { question, field, file: refusedName } = failure instanceof ApiError ? failure.problem : NO_PROBLEM;
  const refused = files.find(({ name }) => name === refusedName);
  const doubt = refused && failure && { key: answersKey(refused), file: refused.name, reason: failure.message, field };
  const open: Questions = {
    undated: summary?.warnings.find(({ code }) => code === "AssumedStartDate")?.message,
    ofFiles: doubt && (question === "dateOrder" || question === "durationUnit") ? [{ ...doubt, question }] : [],
    names: summary?.source.unknownVendors ?? [],
  };
  const asked = useAsked(open);
  const keys = new Set(files.map(answersKey));

  const name = typedName ?? files[0]?.name.slice(0, 100) ?? "";
  const hasOpenQuestion = Boolean(open.undated || field) || open.ofFiles.length > 0 || open.names.length > 0;
  const isSavable = canSave && history.isCurrent && !hasOpenQuestion && name.trim() !== "" && !save.isPending;
  const close = (): void => onOpenChange(false);

  function submit(): void {
    if (!isSavable) return;
    save.mutate(name.trim(), {
      onSuccess(workloadId): void {
        close();
        onImported(workloadId, files);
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
          <CancelButton onPress={close} />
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
      {tables.map((table) => (
        <ColumnMappingFields
          key={table.key}
          table={table}
          namesFiles={keys.size > 1}
          doubt={doubt?.key === table.key ? doubt : undefined}
          value={fileAnswers[table.key]}
          onChange={(value) => setFileAnswers({ ...fileAnswers, [table.key]: value })}
        />
      ))}
      {asked.ofFiles
        .filter(({ key }) => keys.has(key))
        .map((each) => (
          <FileQuestionField
            key={`${each.question} ${each.key}`}
            asked={each}
            namesFile={keys.size > 1}
            value={fileAnswers[each.key]}
            onChange={(value) => setFileAnswers({ ...fileAnswers, [each.key]: value })}
          />
        ))}
      <HistoryQuestions undated={asked.undated} summary={summary} value={answers} onChange={setAnswers} />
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

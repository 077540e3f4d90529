import { useMutation } from "@tanstack/react-query";
import type { PoolName } from "@usher/engine";
import { LICENCE_USES, type LicenceUse, mergeInventory, mergeWarnings, type ReportedInventory } from "@usher/importers";
import { type ReactElement, useDeferredValue, useMemo, useState } from "react";
import { useCan } from "../../../../api/session.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { Callout } from "../../../../ui/callout.tsx";
import { Checkbox } from "../../../../ui/checkbox.tsx";
import { Dialog } from "../../../../ui/dialog.tsx";
import { ErrorState } from "../../../../ui/error-state.tsx";
import { Select } from "../../../../ui/select.tsx";
import { toast } from "../../../../ui/toast.tsx";
import { poolEdits, type SeenPools } from "../../../policy/draft/pool-edits.ts";
import { saveEdits } from "../../../policy/draft/save-edits.ts";
import { NO_VENDORS, VendorQuestions, vendorsByName } from "../../imports/vendor-questions.tsx";
import { WarningList } from "../../imports/warning-list.tsx";
import { ChangeTable } from "./change-table.tsx";
import { messages } from "./messages.ts";

export interface Merging {
  report: ReportedInventory;
  current: SeenPools;
}

export interface MergeDialogProps extends Merging {
  onBack: () => void;
  onClose: () => void;
  /** Gets the first pool that the merge changed. */
  onMerged: (pool: PoolName) => void;
}

/** The table and the questions say these. */
const SAID_BELOW = ["UnknownVendor", "MissingFeature", "OlderReport", "AddOrReplace"];

export function MergeDialog({ report, current, onBack, onClose, onMerged }: MergeDialogProps): ReactElement {
  const t = useMessages(messages);
  const canSave = useCan("editor");
  const [answers, setAnswers] = useState(NO_VENDORS);
  const [emptiesMissing, setEmptiesMissing] = useState(false);
  const [takesOlder, setTakesOlder] = useState(false);
  const [licenceUse, setLicenceUse] = useState<LicenceUse>();
  const unanswered = useMemo(() => mergeInventory(current.pools, report).changes, [current, report]);
  const unknown = useMemo(
    () => [...new Set(unanswered.filter(({ vendor }) => vendor === null).map(({ feature }) => feature))],
    [unanswered],
  );
  const suggestions = useMemo(
    () => [
      ...new Set([...report.servers.flatMap(({ vendors }) => vendors), ...current.pools.map(({ vendor }) => vendor)]),
    ],
    [current, report],
  );
  const settled = useDeferredValue(answers);
  const { changes, edits } = useMemo(() => {
    const choices = { vendors: vendorsByName(unknown, settled), emptiesMissing, takesOlder, licenceUse };
    const { pools, changes } = mergeInventory(current.pools, report, choices);
    return { changes, edits: poolEdits(current, pools) };
  }, [current, report, unknown, settled, emptiesMissing, takesOlder, licenceUse]);
  const [undecided] = mergeWarnings(unanswered, useLocale()).filter(({ code }) => code === "AddOrReplace");
  const missing = changes.filter(({ kind }) => kind === "missing").length;
  const older = report.warnings.filter(({ code }) => code === "OlderReport");

  const merge = useMutation({
    async mutationFn(): Promise<void> {
      if (!(await saveEdits(edits, { action: "import", onProposed: onClose }))) return;
      toast(t.merged(edits.length));
      const first = edits[0]?.value as PoolName;
      onMerged({ vendor: first.vendor, feature: first.feature });
      onClose();
    },
  });

  return (
    <Dialog
      title={t.importReport}
      size="lg"
      onClose={onClose}
      footer={
        <>
          <p className="mr-auto text-xs text-muted">{canSave ? t.mergeKeeps : t.previewOnly}</p>
          <Button onPress={onBack}>{t.back}</Button>
          <Button
            variant="primary"
            isDisabled={!canSave || edits.length === 0 || settled !== answers || (undecided && !licenceUse)}
            isPending={merge.isPending}
            onPress={() => merge.mutate()}
          >
            {t.merge}
          </Button>
        </>
      }
    >
      {merge.isError && <ErrorState error={merge.error} />}
      {older[0] && (
        <Callout tone="warning" title={older[0].message}>
          <Checkbox isSelected={takesOlder} onChange={setTakesOlder}>
            {t.takeOlder}
          </Checkbox>
        </Callout>
      )}
      {undecided && (
        <Select
          className="wrap-anywhere"
          label={t.licenceUse}
          warning={licenceUse ? undefined : undecided.message}
          options={LICENCE_USES.map((use) => ({ value: use, label: t.licenceUses[use] }))}
          value={licenceUse ?? null}
          onChange={setLicenceUse}
        />
      )}
      {missing > 0 && !(undecided && !licenceUse) && (
        <Callout tone="warning" title={t.missing(missing)}>
          <Checkbox isSelected={emptiesMissing} onChange={setEmptiesMissing}>
            {t.emptyMissing}
          </Checkbox>
        </Callout>
      )}
      {unknown.length > 0 && (
        <VendorQuestions
          names={unknown}
          suggestions={suggestions}
          note={t.withoutVendorLeftOut}
          value={answers}
          onChange={setAnswers}
        />
      )}
      <WarningList warnings={report.warnings.filter(({ code }) => !SAID_BELOW.includes(code))} />
      {changes.length > 0 ? <ChangeTable changes={changes} /> : <Callout>{t.nothingToMerge}</Callout>}
    </Dialog>
  );
}

import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { Pool, PoolName } from "@usher/engine";
import { type Inventory, mergeInventory } from "@usher/importers";
import { type ReactElement, useDeferredValue, useMemo, useState } from "react";
import { ifMatch, invalidatePolicy, policyApi, poolsQuery } from "../../api/policy.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { toast } from "../../ui/toast.tsx";
import { ChangeTable } from "./change-table.tsx";
import { messages } from "./messages.ts";
import { NO_VENDORS, VendorQuestions, vendorsByName } from "./vendor-questions.tsx";
import { WarningList } from "./warning-list.tsx";

export interface Merging {
  report: Inventory;
  current: Pool[];
}

export interface MergeDialogProps extends Merging {
  onBack: () => void;
  onClose: () => void;
  /** Gets the first pool that the merge changed. */
  onMerged: (pool: PoolName) => void;
}

export function MergeDialog({ report, current, onBack, onClose, onMerged }: MergeDialogProps): ReactElement {
  const t = useMessages(messages);
  const queryClient = useQueryClient();
  const [answers, setAnswers] = useState(NO_VENDORS);
  const unanswered = useMemo(() => mergeInventory(current, report).changes, [current, report]);
  const unknown = useMemo(
    () => [...new Set(unanswered.filter(({ vendor }) => vendor === null).map(({ feature }) => feature))],
    [unanswered],
  );
  const suggestions = useMemo(
    () => [...new Set([...report.servers.flatMap(({ vendors }) => vendors), ...current.map(({ vendor }) => vendor)])],
    [current, report],
  );
  const settled = useDeferredValue(answers);
  const changes = useMemo(
    () =>
      settled === NO_VENDORS ? unanswered : mergeInventory(current, report, vendorsByName(unknown, settled)).changes,
    [current, report, unanswered, unknown, settled],
  );
  const hasEffect = changes.some(({ kind }) => kind !== "left-out");

  const merge = useMutation({
    async mutationFn(): Promise<void> {
      // Someone may have entered a price while the preview was open.
      const latest = await queryClient.fetchQuery(poolsQuery);
      const merged = mergeInventory(latest.pools, report, vendorsByName(unknown, answers));
      await policyApi.pools.$put({ json: { pools: merged.pools } }, ifMatch(latest.etag));
      const made = merged.changes.filter(({ kind }) => kind !== "left-out" && kind !== "unchanged");
      const [first] = made;
      toast(t.merged(made.length));
      if (first?.vendor) onMerged({ vendor: first.vendor, feature: first.feature });
      void invalidatePolicy();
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
          <p className="mr-auto text-xs text-muted">{t.mergeKeeps}</p>
          <Button onPress={onBack}>{t.back}</Button>
          <Button variant="primary" isDisabled={!hasEffect} isPending={merge.isPending} onPress={() => merge.mutate()}>
            {t.merge}
          </Button>
        </>
      }
    >
      {merge.isError && <ErrorState error={merge.error} />}
      {unknown.length > 0 && (
        <VendorQuestions
          names={unknown}
          suggestions={suggestions}
          note={t.withoutVendorLeftOut}
          value={answers}
          onChange={setAnswers}
        />
      )}
      <WarningList warnings={report.warnings.filter(({ code }) => code !== "UnknownVendor")} />
      {changes.length > 0 ? <ChangeTable changes={changes} /> : <Callout>{t.nothingToMerge}</Callout>}
    </Dialog>
  );
}

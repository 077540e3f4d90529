import { useQuery } from "@tanstack/react-query";
import { type Check, MINUTE_MS } from "@usher/engine";
import { Plus, ShieldCheck } from "lucide-react";
import { type ReactElement, useState } from "react";
import { checksQuery } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { DryRunPanel } from "../../policy/dry-run/dry-run-panel.tsx";
import { CheckDialog } from "./check-dialog.tsx";
import { CheckRow, type ListedCheck } from "./check-row.tsx";
import { KeepCheckButton } from "./keep-check-button.tsx";
import { messages } from "./messages.ts";

/** A check can start to fail with no change at all, when a scheduled rule comes into effect. */
const REFRESH_MS = MINUTE_MS;

function CheckTable({ rows, onDryRun }: { rows: ListedCheck[]; onDryRun: (check: Check) => void }): ReactElement {
  const t = useMessages(messages);
  const [editing, setEditing] = useState<ListedCheck>();
  const failing = rows.filter(({ result }) => !result.passed);
  const ordered = [...failing, ...rows.filter(({ result }) => result.passed)];
  return (
    <Card
      flush
      title={failing.length > 0 ? t.someFail(failing.length, rows.length) : t.allPass(rows.length)}
      description={failing.length > 0 && t.failingHelp}
    >
      <DataTable headings={[t.status, t.id, t.expectation, t.now]} hasButtons isStacked rows={ordered} first={100}>
        {(row) => (
          <CheckRow key={row.check.id} {...row} onDryRun={() => onDryRun(row.check)} onEdit={() => setEditing(row)} />
        )}
      </DataTable>
      {editing && (
        <CheckDialog initial={editing.check} version={editing.meta.version} onClose={() => setEditing(undefined)} />
      )}
    </Card>
  );
}

export function ChecksPage(): ReactElement {
  const t = useMessages(messages);
  const [dryRun, setDryRun] = useState<{ check?: Check }>();
  const newCheck = useCan("editor") && (
    <Button variant="primary" icon={Plus} onPress={() => setDryRun({})}>
      {t.newCheck}
    </Button>
  );

  return (
    <Page title={t.title} description={t.description} actions={newCheck}>
      <QueryState query={useQuery({ ...checksQuery, refetchInterval: REFRESH_MS })}>
        {({ checks, meta, results }) =>
          checks.length === 0 ? (
            <EmptyState className="card" icon={ShieldCheck} title={t.emptyTitle} description={t.emptyHelp} />
          ) : (
            <CheckTable
              rows={checks.map((check, index) => ({ check, meta: meta[index], result: results[index] }) as ListedCheck)}
              onDryRun={(check) => setDryRun({ check })}
            />
          )
        }
      </QueryState>
      {dryRun && (
        <Dialog title={dryRun.check?.id ?? t.newCheck} onClose={() => setDryRun(undefined)}>
          {!dryRun.check && <p className="text-muted">{t.newCheckHelp}</p>}
          <DryRunPanel KeepButton={KeepCheckButton} draft={null} witness={dryRun.check} />
        </Dialog>
      )}
    </Page>
  );
}

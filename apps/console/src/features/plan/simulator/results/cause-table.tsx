import type { Report, SideReport } from "@usher/simulator";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { messages } from "./messages.ts";
import { usePage } from "./pager.tsx";

interface CauseTableProps<Cause> {
  report: Report;
  title: string;
  description?: string;
  /** Said in place of a table without rows. */
  empty?: string;
  /** The heading of the amounts. */
  unit: string;
  causes(side: SideReport): readonly Cause[];
  /** The same for a cause on both sides. */
  identify(cause: Cause): unknown[];
  amount(cause: Cause): number;
  render(cause: Cause): ReactNode;
}

/** Causes with their amounts under the saved policy and the draft, the largest first. */
export function CauseTable<Cause>({ report, title, description, ...props }: CauseTableProps<Cause>): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const merged = new Map<string, { key: string; cause: Cause; saved: number; draft: number }>();
  for (const side of ["saved", "draft"] as const) {
    for (const cause of props.causes(report[side] ?? report.saved)) {
      const key = JSON.stringify(props.identify(cause));
      merged.set(key, { key, cause, saved: 0, draft: 0, ...merged.get(key), [side]: props.amount(cause) });
    }
  }
  const rows = [...merged.values()].sort((a, b) => b.draft - a.draft);
  const most = rows[0]?.draft || 1;
  const [shown, pager] = usePage(rows, 8);
  if (rows.length === 0) {
    return (
      <Card title={title}>
        <p className="text-muted">{props.empty}</p>
      </Card>
    );
  }
  return (
    <Card title={title} description={description} flush>
      <DataTable label={title} headings={[t.cause, numeric(props.unit)]} rows={shown}>
        {({ key, cause, saved, draft }) => (
          <tr key={key}>
            <td>
              <div className="flex flex-wrap items-center gap-x-2 wrap-anywhere">{props.render(cause)}</div>
            </td>
            <td>
              <div className="flex items-center justify-end gap-3">
                <BeforeAndAfter saved={saved} draft={draft} show={(amount) => number(amount, 1)} />
                <div className="h-1.5 w-20 shrink-0 rounded-full bg-sunken max-sm:hidden">
                  <div className="h-full rounded-full bg-series-3" style={{ width: `${(draft * 100) / most}%` }} />
                </div>
              </div>
            </td>
          </tr>
        )}
      </DataTable>
      {pager}
    </Card>
  );
}

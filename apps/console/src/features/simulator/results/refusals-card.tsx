import { describeRefusal, type RefusalCause, type Report } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { OutcomeBadge } from "../../explanation/outcome-badge.tsx";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { messages } from "./messages.ts";
import { usePage } from "./pager.tsx";
import type { RequestQuery } from "./requests-card.tsx";

interface Counted extends RefusalCause {
  key: string;
  saved: number;
  draft: number;
}

function countBothSides(report: Report): Counted[] {
  const causes = new Map<string, Counted>();
  for (const side of ["saved", "draft"] as const) {
    for (const { count, ...refusal } of (report[side] ?? report.saved).refusals) {
      const key = `${refusal.outcome} ${refusal.cause} ${refusal.by}`;
      causes.set(key, { key, saved: 0, draft: 0, ...refusal, ...causes.get(key), [side]: count });
    }
  }
  return [...causes.values()].sort((a, b) => b.draft - a.draft);
}

export function RefusalsCard({
  report,
  onShow,
}: {
  report: Report;
  onShow: (query: RequestQuery) => void;
}): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const causes = countBothSides(report);
  const most = Math.max(1, causes[0]?.draft ?? 0);
  const [shown, pager] = usePage(causes);
  if (causes.length === 0) {
    return (
      <Card title={t.refusalsByCause}>
        <p className="text-muted">{t.noRefusals}</p>
      </Card>
    );
  }
  return (
    <Card title={t.refusalsByCause} flush>
      <table className="data-table" aria-label={t.refusalsByCause}>
        <thead>
          <tr>
            <th>{t.outcome}</th>
            <th>{t.cause}</th>
            <th className="text-right">{t.requests}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((refusal) => (
            <tr key={refusal.key}>
              <td className="w-0">
                <OutcomeBadge outcome={refusal.outcome} />
              </td>
              <td className="wrap-anywhere">
                <button
                  type="button"
                  className="link text-left"
                  onClick={() => onShow({ kind: refusal.outcome, text: "", obstacle: refusal })}
                >
                  {describeRefusal(refusal, locale)}
                </button>
              </td>
              <td>
                <div className="flex items-center justify-end gap-3">
                  <BeforeAndAfter saved={refusal.saved} draft={refusal.draft} />
                  <div className="h-1.5 w-20 shrink-0 rounded-full bg-sunken">
                    <div
                      className="h-full rounded-full bg-series-3"
                      style={{ width: `${(refusal.draft * 100) / most}%` }}
                    />
                  </div>
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
    </Card>
  );
}

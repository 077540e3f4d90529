import { describeComparison, MEASURES, type Report, simulatorWording } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { cx } from "../../ui/cx.ts";
import { messages } from "./messages.ts";

/** The one-line answer, and the figures behind it side by side. */
export function ComparisonSummary({ report: { comparison, saved, draft } }: { report: Report }): ReactElement | null {
  const t = useMessages(messages);
  const { measures: names } = useMessages(simulatorWording);
  const locale = useLocale();
  const { number, duration } = useFormat();
  if (!comparison || !draft) return null;

  const columns = MEASURES.map(({ name, read, isDuration }) => {
    const show = isDuration ? duration : number;
    const rise = read(draft) - read(saved);
    const isSame = Math.abs(rise) < 0.005;
    return {
      name,
      saved: show(read(saved)),
      draft: show(read(draft)),
      change: isSame ? "–" : (rise > 0 ? "+" : "−") + show(Math.abs(rise)),
      tone: isSame ? "text-muted" : cx("font-medium", rise > 0 ? "text-danger" : "text-success"),
    };
  });
  return (
    <div className="card">
      <p role="status" className="border-b px-4 py-3 text-base font-semibold wrap-anywhere">
        {describeComparison(comparison, saved, draft, locale)}
      </p>
      <table className="data-table text-right" aria-label={t.sideBySide}>
        <thead>
          <tr>
            <td />
            {columns.map(({ name }) => (
              <th key={name} className="whitespace-normal [word-break:auto-phrase]">
                {names[name]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(["saved", "draft", "change"] as const).map((row) => (
            <tr key={row} className="whitespace-nowrap">
              <th scope="row" className="text-left text-muted">
                {t.rows[row]}
              </th>
              {columns.map((column) => (
                <td key={column.name} className={row === "change" ? column.tone : undefined}>
                  {column[row]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

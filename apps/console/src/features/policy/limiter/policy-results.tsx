import { describeLimits, type Tally } from "@usher/limiter";
import { memo, type ReactElement, useMemo } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import type { ChartData } from "../../../ui/chart/chart-data.ts";
import { TimeSeriesChart } from "../../../ui/chart/time-series-chart.tsx";
import { cx } from "../../../ui/cx.ts";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import type { PolicyResult } from "./preview.ts";

export const PolicyResults = memo(function PolicyResults({ outcome }: { outcome: PolicyResult }): ReactElement {
  const t = useMessages(messages);
  const { name, category, limits, times, inUse, summary } = outcome;
  const data = useMemo((): ChartData => {
    const max = { value: limits.max, label: `max ${limits.max}` };
    const nominal = { value: limits.nominal, label: `nominal ${limits.nominal}` };
    return {
      times,
      series: [{ label: t.tokensInUse, values: inUse }],
      thresholds: limits.nominal < limits.max ? [nominal, max] : [max],
    };
  }, [limits, times, inUse, t]);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div>
        <h3 className="font-semibold">{name}</h3>
        <p className="@2xl:min-h-8 text-xs text-muted">{describeLimits(category, limits, useLocale())}</p>
      </div>
      <TimeSeriesChart label={t.chart(name)} data={data} height={200} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <section aria-label={t.waits(name)} tabIndex={0} className="max-h-96 overflow-auto">
        <table className="data-table text-xs whitespace-nowrap [&_:is(th,td)]:px-1.5">
          <thead>
            <tr>
              <th>{t.user}</th>
              {[t.requests, t.refused, t.meanWait, t.longestWait].map((heading) => (
                <th key={heading} className="text-right">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <TallyRow label={t.everyone} tally={summary.total} className="font-semibold" />
            {summary.users.map((tally) => (
              <TallyRow key={tally.user} label={tally.user} tally={tally} />
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
});

function TallyRow({ label, tally, className }: { label: string; tally: Tally; className?: string }): ReactElement {
  const format = useFormat();
  const { requests, refused, meanWaitMs, longestWaitMs } = tally;
  const wait = (ms: number): string => (ms < 0.5 ? "–" : format.duration(Math.round(ms)));
  return (
    <tr className={cx("tabular-nums", className)}>
      <td>{label}</td>
      <td className="text-right">{format.number(requests)}</td>
      <td className={cx("text-right", refused > 0 && "text-danger")}>{format.number(refused)}</td>
      <td className="text-right">{wait(meanWaitMs)}</td>
      <td className="text-right">{wait(longestWaitMs)}</td>
    </tr>
  );
}

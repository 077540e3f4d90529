import type { UsageReport } from "@usher/advice";
import type { ReactElement } from "react";
import { LANGUAGE_TAGS, useLocale, useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";

const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

function shade(share: number): string {
  return `color-mix(in oklab, var(--color-series-1) ${Math.round(share * 100)}%, var(--color-sunken))`;
}

export function HeatMap({ report: { heatMap, timeZone } }: { report: UsageReport }): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const weekdays = new Intl.DateTimeFormat(LANGUAGE_TAGS[useLocale()], { weekday: "short", timeZone: "UTC" });
  const most = Math.max(...heatMap.flat().map((seats) => seats ?? 0));
  return (
    <Card title={t.heatMap} description={t.heatMapHelp(timeZone)} className="break-inside-avoid">
      <table aria-label={t.heatMap} className="w-full table-fixed border-separate border-spacing-px text-xs text-muted">
        <thead>
          <tr>
            <td className="w-9" />
            {HOURS.map((hour) => (
              <th key={hour} className="text-left font-normal whitespace-nowrap">
                <span className={hour % 3 === 0 ? undefined : "sr-only"}>{hour}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {heatMap.map((hours, at) => {
            // 2024 began on a Monday.
            const day = weekdays.format(Date.UTC(2024, 0, 1 + at));
            return (
              <tr key={day}>
                <th scope="row" className="text-left font-normal">
                  {day}
                </th>
                {hours.map((seats, hour) => (
                  <td
                    key={hour}
                    title={seats === null ? undefined : t.heatCell(day, hour, number(seats, 1))}
                    style={seats === null ? undefined : { background: shade(seats / (most || 1)) }}
                    className="relative h-6 rounded-xs"
                  >
                    <span className="sr-only">{seats !== null && number(seats, 1)}</span>
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      <p aria-hidden className="flex items-center justify-end gap-2 text-xs text-muted">
        0
        <span
          className="h-2 w-24 rounded-xs"
          style={{ background: `linear-gradient(to right, ${shade(0)}, ${shade(1)})` }}
        />
        {t.seatsInUse(number(most, 1))}
      </p>
    </Card>
  );
}

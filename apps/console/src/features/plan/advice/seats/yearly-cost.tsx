import { perYear, type SeatAdvice } from "@usher/advice";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Callout } from "../../../../ui/callout.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";

/** Without a price: warns where the seats to spare are spare only because metered ones would stand in. */
export function MeteredTradeOff({ advice: { seats, needed, today, curve, trust } }: { advice: SeatAdvice }): ReactNode {
  const t = useMessages(messages);
  const { number } = useFormat();
  if (seats === null || seats >= today) return null;
  const cost = (total: number): number => curve.find((point) => point.seats === total)?.figures.cost ?? 0;
  const added = perYear(cost(needed ?? seats) - cost(today), trust);
  return (
    added >= 1 && (
      <Callout tone="warning">{t.meteredStandsIn(number(added, 0), number(added / (today - seats), 0))}</Callout>
    )
  );
}

export function YearlyCost({ yearly }: { yearly: NonNullable<SeatAdvice["yearly"]> }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const money = (amount: number): string => format.number(amount, 0);
  const { today, fewest, cheapest } = yearly;
  const names =
    fewest.seats === cheapest.seats ? (["today", "cheapest"] as const) : (["today", "fewest", "cheapest"] as const);
  const verdict = cheapest.saving >= 0 ? t.saves : t.costsMore;
  return (
    <>
      <p className="font-semibold">
        {cheapest.seats === today.seats ? t.cheapestAlready : verdict(cheapest.seats, money(Math.abs(cheapest.saving)))}
      </p>
      <table aria-label={t.yearlyCost} className="data-table **:[td,th]:px-1">
        <thead>
          <tr>
            <td />
            {names.map((name) => (
              <th key={name} className="text-right whitespace-normal">
                {t.mixes[name]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(["seats", "owned", "metered", "total"] as const).map((row) => (
            <tr key={row} className="last:*:font-semibold">
              <th scope="row">{t.mixRows[row]}</th>
              {names.map((name) => (
                <td key={name} className="text-right">
                  {money(row === "total" ? yearly[name].owned + yearly[name].metered : yearly[name][row])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {fewest.metered + today.metered > 0 && <p className="text-xs text-muted">{t.meteredHelp}</p>}
    </>
  );
}

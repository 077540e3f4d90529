import type { SideReport } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { messages } from "./messages.ts";

export function Figures({ side }: { side: SideReport }): ReactElement {
  const t = useMessages(messages);
  const { number, percent, duration } = useFormat();
  const { requests, outcomes, waits, cost, meteredSeatHours } = side;
  const refused = requests - outcomes.Admitted;
  const share = (count: number): string => t.shareOf(percent((count * 100) / Math.max(1, requests)), number(requests));
  const spread = t.waitSpread(duration(waits.medianMs), duration(waits.p95Ms), duration(waits.worstMs));
  const figures = [
    { label: t.admitted, value: outcomes.Admitted, note: share(outcomes.Admitted) },
    { label: t.refused, value: refused, note: share(refused) },
    { label: t.waited, value: waits.count, note: waits.count > 0 ? spread : t.nobodyWaited },
    { label: t.meteredCost, value: cost, note: t.meteredHours(number(meteredSeatHours, 1)) },
  ];
  return (
    <dl className="grid grid-cols-2 gap-4 lg:grid-cols-4">
      {figures.map(({ label, value, note }) => (
        <div key={label} className="card px-4 py-3">
          <dt className="field-label">{label}</dt>
          <dd className="text-2xl font-semibold tracking-tight tabular-nums">{number(value)}</dd>
          <dd className="text-xs text-muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

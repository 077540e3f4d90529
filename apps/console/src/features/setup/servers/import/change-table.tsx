import { drawsText, type Server } from "@usher/engine";
import type { InventoryChange } from "@usher/importers";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Badge } from "../../../../ui/badge.tsx";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import type { Tone } from "../../../../ui/tone.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages as serverMessages } from "../messages.ts";
import { messages } from "./messages.ts";

/** In the order of the table: what needs a look comes first. */
const TONES: Record<InventoryChange["kind"], Tone> = {
  down: "danger",
  undecided: "warning",
  missing: "warning",
  older: "warning",
  "left-out": "warning",
  "new-pool": "success",
  "new-server": "success",
  updated: "accent",
  unchanged: "neutral",
};
const KINDS = Object.keys(TONES) as InventoryChange["kind"][];

export function ChangeTable({ changes }: { changes: InventoryChange[] }): ReactElement {
  const t = useMessages(messages);
  const { takes } = useMessages(serverMessages);
  const format = useFormat();
  const seats = ({ consumed, total }: Server): string =>
    `${format.number(consumed)} / ${total === undefined ? "–" : format.number(total)}`;
  const groups = KINDS.map((kind) => ({ kind, rows: changes.filter((change) => change.kind === kind) }));
  return (
    <section className="flex flex-col gap-2">
      <div role="status" className="flex flex-wrap gap-2">
        {groups
          .filter(({ rows }) => rows.length > 0)
          .map(({ kind, rows }) => (
            <Badge key={kind} tone={TONES[kind]}>{`${t.kinds[kind]}: ${format.number(rows.length)}`}</Badge>
          ))}
      </div>
      <DataTable
        label={t.changes}
        headings={[t.feature, t.vendor, t.server, numeric(t.seats), t.change]}
        isStacked
        rows={groups.flatMap(({ rows }) => rows)}
        first={50}
      >
        {({ vendor, feature, server, kind, before, after, draws }) => (
          <tr key={`${vendor} ${feature} ${server} ${kind}`}>
            <td className="wrap-anywhere">
              <span className="font-medium">{feature}</span>
              {draws && <p className="text-xs text-muted">{takes(drawsText(draws))}</p>}
            </td>
            <td className="wrap-anywhere">{vendor ?? "?"}</td>
            <td className="wrap-anywhere">
              {server} {after.triad && <Badge title={after.triad.join(", ")}>{t.triad}</Badge>}{" "}
              {!after.healthy && kind !== "down" && <Badge tone="danger">{t.unhealthy}</Badge>}
            </td>
            <td className="text-right whitespace-nowrap">
              {seats(after)}
              {before && seats(before) !== seats(after) && <p className="text-xs text-muted">{t.was(seats(before))}</p>}
              {after.expiries?.[0] && <p className="text-xs text-muted">{t.expires(after.expiries[0].date)}</p>}
            </td>
            <td>
              <Badge tone={TONES[kind]}>{t.kinds[kind]}</Badge>
            </td>
          </tr>
        )}
      </DataTable>
    </section>
  );
}

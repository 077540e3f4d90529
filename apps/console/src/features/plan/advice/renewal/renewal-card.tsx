import "./print.css";
import { useQuery } from "@tanstack/react-query";
import { describeTarget, type Renewal, renewalCsv, renewalNotes, type WaitTarget } from "@usher/advice";
import { poolLabel } from "@usher/engine";
import { Download, Printer, Tag } from "lucide-react";
import { type ReactElement, useState } from "react";
import { poolsQuery } from "../../../../api/policy.ts";
import { useCan } from "../../../../api/session.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { Callout } from "../../../../ui/callout.tsx";
import { Card } from "../../../../ui/card.tsx";
import { DataTable } from "../../../../ui/data-table.tsx";
import { download } from "../../../../ui/download.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { usePrinting } from "../../../../ui/use-printing.ts";
import { messages } from "./messages.ts";
import { PricesDialog } from "./prices-dialog.tsx";
import { COLUMNS, RenewalRow } from "./renewal-row.tsx";

const FIRST_ROWS = 50;

function RenewalActions({ renewal }: { renewal: Renewal }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const inventory = useQuery(poolsQuery).data;
  const [isPricing, setPricing] = useState(false);
  return (
    <div className="flex flex-wrap gap-2 print:hidden">
      {useCan("editor") && (
        <Button size="sm" icon={Tag} isDisabled={!inventory} onPress={() => setPricing(true)}>
          {t.prices}
        </Button>
      )}
      <Button
        size="sm"
        icon={Download}
        onPress={() => download("usher-renewal.csv", renewalCsv(renewal, locale), "text/csv")}
      >
        {t.csv}
      </Button>
      <Button size="sm" icon={Printer} onPress={() => window.print()}>
        {t.print}
      </Button>
      {isPricing && inventory && <PricesDialog inventory={inventory} onClose={() => setPricing(false)} />}
    </div>
  );
}

interface RenewalCardProps {
  renewal: Renewal;
  target: WaitTarget;
  selected: string | undefined;
  onSelect: (pool: string) => void;
}

export function RenewalCard({ renewal, target, selected, onSelect }: RenewalCardProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { number } = useFormat();
  const isPrinting = usePrinting();
  const { pools, products, unasked, total } = renewal;

  // A note that holds for several pools is written once.
  const noteNumbers = new Map<string, number>();
  const numberOf = (note: string): number => noteNumbers.get(note) ?? noteNumbers.set(note, noteNumbers.size + 1).size;
  const rows = [
    ...pools.map((row) => ({ row, notes: renewalNotes(row, locale).map(numberOf) })),
    ...unasked.map((row) => ({ row, notes: [] })),
  ];
  const headings = COLUMNS.map(({ name, isNumeric }) => ({
    label: t[name],
    className: isNumeric ? "text-right break-keep whitespace-normal" : "break-keep whitespace-normal",
  }));
  const describeTotal = (saving: number): string =>
    (saving < 0 ? t.totalCost : t.totalSaving)(number(Math.abs(saving), 0));

  return (
    <Card
      title={t.title}
      actions={<RenewalActions renewal={renewal} />}
      className="renewal print:*:overflow-visible"
      flush
    >
      <p className="px-4 pt-3 text-xs text-muted">{t.help(describeTarget(target, pools, locale))}</p>
      <DataTable
        label={t.title}
        headings={[t.pool, ...headings]}
        rows={rows}
        first={isPrinting ? undefined : FIRST_ROWS}
        className="md:max-xl:text-xs md:max-xl:**:[td,th]:not-first:not-last:px-1.5 print:text-xs"
      >
        {({ row, notes }) => (
          <RenewalRow
            key={poolLabel(row)}
            row={row}
            notes={notes}
            products={products}
            isSelected={poolLabel(row) === selected}
            onSelect={() => onSelect(poolLabel(row))}
          />
        )}
      </DataTable>
      <div className="flex flex-col gap-2 border-t px-4 py-3 wrap-anywhere">
        <p>
          <strong className="font-semibold">{total.saving === null ? t.noTotal : describeTotal(total.saving)}</strong>{" "}
          {total.leftOut.join(" ")}
        </p>
        {total.cautions.map((caution) => (
          <Callout key={caution} tone="warning">
            {caution}
          </Callout>
        ))}
        {noteNumbers.size > 0 && (
          <ol aria-label={t.notes} className="text-xs text-muted">
            {Array.from(noteNumbers, ([note, position]) => (
              <li key={note}>
                [{position}] {note}
              </li>
            ))}
          </ol>
        )}
      </div>
    </Card>
  );
}

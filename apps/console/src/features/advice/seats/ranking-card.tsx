import { adviceWording, type PoolRank, type PoolRanking } from "@usher/advice";
import { poolLabel } from "@usher/engine";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Card } from "../../../ui/card.tsx";
import { cx } from "../../../ui/cx.ts";
import { DataTable, numeric } from "../../../ui/data-table.tsx";
import { ExpiryDate } from "../../servers/expiry-date.tsx";
import { messages } from "./messages.ts";

type Row = PoolRank | PoolRanking["unasked"][number];

function Verdict({ row }: { row: Row }): ReactElement {
  const t = useMessages(messages);
  const { levels } = useMessages(adviceWording).trust;
  if (!("trust" in row)) return <Badge>{t.unasked}</Badge>;
  if (row.trust.level === "tooLittle") return <Badge>{levels.tooLittle}</Badge>;
  if (row.surplus === null) return <Badge tone="warning">{t.seatsWontHelp}</Badge>;
  if (row.surplus < 0) return <Badge tone="danger">{t.short(-row.surplus)}</Badge>;
  if (row.surplus > 0 && row.addedMeteredPerYear >= 1) return <Badge>{t.replaceable(row.surplus)}</Badge>;
  return row.surplus > 0 ? (
    <Badge tone="success">{t.spare(row.surplus)}</Badge>
  ) : (
    <Badge tone="accent">{t.justRight}</Badge>
  );
}

interface RankingCardProps {
  ranking: PoolRanking;
  percentile: number;
  selected: string | undefined;
  onSelect: (pool: string) => void;
}

export function RankingCard({ ranking, percentile, selected, onSelect }: RankingCardProps): ReactElement {
  const t = useMessages(messages);
  const { number, duration } = useFormat();
  const hasMetered = ranking.pools.some(({ addedMeteredPerYear }) => addedMeteredPerYear !== 0);
  const figures = [t.have, t.need, t.waitToday(percentile), ...(hasMetered ? [t.addedMetered] : [])];

  function renderRow(row: Row): ReactElement {
    const label = poolLabel(row);
    const rank = "trust" in row ? row : undefined;
    const advised = rank?.trust.level === "tooLittle" ? undefined : rank;
    const added = advised?.addedMeteredPerYear ?? 0;
    return (
      <tr key={label} className={cx(label === selected && "bg-accent-soft")}>
        <th scope="row">
          {rank ? (
            <button
              type="button"
              aria-pressed={label === selected}
              className="link text-left font-medium"
              onClick={() => onSelect(label)}
            >
              {label}
            </button>
          ) : (
            label
          )}
          <span className="block text-xs text-muted">{row.server}</span>
        </th>
        <td>
          <Verdict row={row} />
        </td>
        <td className="text-right">{number(row.today)}</td>
        <td className="text-right">{typeof advised?.seats === "number" && number(advised.seats)}</td>
        <td className="text-right whitespace-nowrap">
          {rank && (rank.waitMs === null ? t.neverServed : duration(rank.waitMs))}
        </td>
        {hasMetered && <td className="text-right">{added !== 0 && `${added > 0 ? "+" : ""}${number(added, 0)}`}</td>}
        <td>
          {row.expiries.slice(0, 2).map(({ date, seats }, at) => (
            <div key={at} className="whitespace-nowrap">
              <ExpiryDate date={date} />{" "}
              {seats !== undefined && <span className="text-muted">{t.seatCount(seats)}</span>}
            </div>
          ))}
        </td>
      </tr>
    );
  }

  return (
    <Card title={t.allPools} description={t.allPoolsHelp} flush>
      <DataTable
        label={t.allPools}
        headings={[t.pool, t.verdict, ...figures.map(numeric), t.expires]}
        rows={[...ranking.pools, ...ranking.unasked]}
        first={50}
      >
        {renderRow}
      </DataTable>
    </Card>
  );
}

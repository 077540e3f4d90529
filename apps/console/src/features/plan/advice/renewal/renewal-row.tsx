import { adviceWording, meanPrice, type OwnedPool, type PoolRenewal, type Product, type Verdict } from "@usher/advice";
import { poolLabel } from "@usher/engine";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Badge } from "../../../../ui/badge.tsx";
import { cx } from "../../../../ui/cx.ts";
import { PoolLink } from "../../../../ui/pool-link.tsx";
import type { Tone } from "../../../../ui/tone.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { ExpiryDate } from "../../../setup/servers/expiry-date.tsx";
import { messages } from "./messages.ts";

export const COLUMNS = [
  { name: "owned", isNumeric: true },
  { name: "advised", isNumeric: true },
  { name: "price", isNumeric: true },
  { name: "saving", isNumeric: true },
  { name: "peak", isNumeric: true },
  { name: "hoursFull", isNumeric: true },
  { name: "users", isNumeric: true },
  { name: "waits", isNumeric: false },
  { name: "expires", isNumeric: false },
  { name: "trust", isNumeric: false },
] as const;

type Cells = Partial<Record<(typeof COLUMNS)[number]["name"], ReactNode>>;

const TONES: Partial<Record<Verdict, Tone>> = {
  short: "danger",
  seatsWontHelp: "warning",
  oftenFull: "warning",
  cheaperOwned: "accent",
  enough: "accent",
  spare: "success",
};

function WaitsAndRefusals({ row }: { row: PoolRenewal }): ReactNode {
  const t = useMessages(messages);
  const { number, duration } = useFormat();
  const { jobs, outside, figures, isUnmetDemandUnknown } = row;
  const lines = [
    jobs.waited > 0 && t.jobsWaited(number(jobs.waited), number(jobs.asked)),
    figures.p95WaitMs > 0 && t.jobsWithin(duration(figures.p95WaitMs)),
    jobs.neverStarted > jobs.denied && t.neverStarted(number(jobs.neverStarted - jobs.denied)),
    jobs.denied > 0 && t.denied(number(jobs.denied)),
    outside.foundNoSeat > 0 && t.foundNoSeat(number(outside.foundNoSeat), number(outside.requests)),
    isUnmetDemandUnknown && t.unmetUnknown,
  ].filter((line) => line !== false);
  return lines.length === 0 ? t.none : lines.map((line) => <div key={line}>{line}</div>);
}

interface RenewalRowProps {
  row: PoolRenewal | OwnedPool;
  /** The numbers of its notes under the table. */
  notes: number[];
  /** Of the whole table. Those that draw on this pool are named under it. */
  products: readonly Product[];
  isSelected: boolean;
  onSelect: () => void;
}

export function RenewalRow({ row, notes, products, isSelected, onSelect }: RenewalRowProps): ReactElement {
  const t = useMessages(messages);
  const words = useMessages(adviceWording);
  const { number } = useFormat();
  const price = meanPrice(row);
  const renewal = "verdict" in row ? row : undefined;

  function replayedCells(pool: PoolRenewal): Cells {
    const { seats, surplus, saving, trust, foundNoSeatIfAdvised } = pool;
    return {
      advised: seats !== null && trust.level !== "tooLittle" && (
        <>
          <span className="font-semibold">{number(seats)}</span>
          {surplus !== 0 && foundNoSeatIfAdvised !== null && foundNoSeatIfAdvised > 0 && (
            <div className="text-xs text-muted">{t.ifAdvised(number(foundNoSeatIfAdvised))}</div>
          )}
        </>
      ),
      saving:
        saving === null
          ? pool.verdict === "replaceable" && t.addedMetered(number(pool.addedMeteredPerYear, 0))
          : number(saving, 0),
      ...(trust.days > 0 && {
        peak: number(pool.peak),
        hoursFull: number(pool.hoursFull, 1),
        users: number(pool.users),
        waits: <WaitsAndRefusals row={pool} />,
      }),
      trust: (
        <>
          {trust.level !== "tooLittle" && words.trust.levels[trust.level]}{" "}
          <span className="whitespace-nowrap text-muted">{t.days(trust.days)}</span>{" "}
          {notes.length > 0 && (
            <span className="text-xs text-muted">[{notes.toSorted((a, b) => a - b).join(", ")}]</span>
          )}
        </>
      ),
    };
  }

  const drawnBy = products.flatMap(({ vendor, feature, draws }) =>
    draws
      .filter((draw) => vendor === row.vendor && draw.feature === row.feature)
      .map(({ seats }) => (seats === 1 ? feature : `${feature} ×${number(seats)}`)),
  );
  // Whole servers that expire on one day need one line.
  const expiries = row.expiries.filter(
    ({ date, seats }, at, all) => seats !== undefined || all[at - 1]?.date !== date || all[at - 1]?.seats !== undefined,
  );
  const cells: Cells = {
    owned: number(row.today),
    price: price !== undefined && number(price, 2),
    expires:
      expiries.length > 0 &&
      expiries.slice(0, 2).map(({ date, seats }, at) => (
        <div key={at} className="*:flex-wrap *:gap-y-0">
          <ExpiryDate date={date} />{" "}
          {seats !== undefined && <span className="whitespace-nowrap text-muted">{t.seatCount(seats)}</span>}
        </div>
      )),
    ...(renewal && replayedCells(renewal)),
  };
  return (
    <tr className={cx("break-inside-avoid align-top", isSelected && "not-print:bg-accent-soft")}>
      <th scope="row" className="wrap-anywhere md:min-w-36">
        {renewal ? (
          <button
            type="button"
            aria-pressed={isSelected}
            className="link block text-left font-medium"
            onClick={onSelect}
          >
            {poolLabel(row)}
          </button>
        ) : (
          <span className="block font-medium">
            <PoolLink pool={row} />
          </span>
        )}
        <Badge tone={renewal && TONES[renewal.verdict]}>
          {renewal ? words.verdicts[renewal.verdict](Math.abs(renewal.surplus ?? 0)) : words.unasked}
        </Badge>
        {drawnBy.length > 0 && <div className="text-xs font-normal text-muted">{t.drawnBy(words.some(drawnBy))}</div>}
      </th>
      {COLUMNS.map(({ name, isNumeric }) => (
        <td key={name} className={cx(isNumeric && "text-right")}>
          {cells[name]}
        </td>
      ))}
    </tr>
  );
}

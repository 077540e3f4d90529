import { type Locale, poolLabel } from "@usher/engine";
import { CSV_BOM, type CsvCell, csvLine } from "@usher/simulator";
import { messages } from "../messages.ts";
import { describeHarms } from "./harms.ts";
import type { OwnedPool, PoolRenewal } from "./renew-pool.ts";
import { describeDraws, type Renewal } from "./renewal.ts";

const COLUMNS = [
  "pool",
  "owned",
  "peak",
  "hoursFull",
  "users",
  "jobs",
  "jobsWaited",
  "jobsNeverStarted",
  "p95WaitMs",
  "desktopRequests",
  "foundNoSeat",
  "expires",
  "pricePerSeatYear",
  "advised",
  "addedMeteredPerYear",
  "saving",
  "verdict",
  "trust",
  "days",
  "notes",
] as const;

type Cells = Partial<Record<(typeof COLUMNS)[number], CsvCell | null>>;

/** The mean over a pool's owned seats. Undefined unless each of its prepaid servers has a price. */
export function meanPrice({ servers, today }: OwnedPool): number | undefined {
  if (servers.some(({ pricePerSeatYear }) => pricePerSeatYear === undefined)) return undefined;
  if (today === 0) return servers[0]?.pricePerSeatYear;
  return servers.reduce((sum, each) => sum + each.today * (each.pricePerSeatYear as number), 0) / today;
}

/** All that a reader should know of a row besides its figures. */
export function renewalNotes(row: PoolRenewal, locale: Locale): string[] {
  if (row.verdict === "tooLittle") return row.trust.notes;
  const t = messages[locale];
  const { servers, surplus, reason, addedMeteredPerYear, trust } = row;
  return [
    row.products.length > 0 ? t.includes(t.some(row.products)) : undefined,
    reason,
    describeHarms(row.harms, locale),
    servers.length > 1 && surplus ? t.byServer(servers) : undefined,
    addedMeteredPerYear >= 1 ? t.addedMetered(Math.round(addedMeteredPerYear)) : undefined,
    ...trust.notes,
  ].filter((note) => note !== undefined);
}

function ownedCells(pool: OwnedPool): Cells {
  return {
    pool: poolLabel(pool),
    owned: pool.today,
    expires: pool.expiries[0]?.date,
    pricePerSeatYear: meanPrice(pool),
  };
}

function renewalCells(row: PoolRenewal, locale: Locale): Cells {
  const t = messages[locale];
  const verdict = t.verdicts[row.verdict](Math.abs(row.surplus ?? 0));
  const judged = {
    ...ownedCells(row),
    verdict,
    trust: row.trust.level,
    days: row.trust.days,
    notes: renewalNotes(row, locale).join(" "),
  };
  if (row.trust.days === 0) return judged;
  const { peak, hoursFull, users, jobs, outside, figures, addedMeteredPerYear, saving } = row;
  return {
    ...judged,
    peak,
    hoursFull,
    users,
    jobs: jobs.asked,
    jobsWaited: jobs.waited,
    jobsNeverStarted: jobs.neverStarted,
    p95WaitMs: jobs.started > 0 ? figures.p95WaitMs : undefined,
    desktopRequests: outside.requests,
    foundNoSeat: row.isUnmetDemandUnknown ? t.unknown : outside.foundNoSeat,
    ...(row.verdict !== "tooLittle" && { advised: row.seats, addedMeteredPerYear, saving }),
  };
}

/** A line for each pool, then the total. */
export function renewalCsv({ pools, products, unasked, unknownPools, total }: Renewal, locale: Locale): string {
  const t = messages[locale];
  const rows: Cells[] = [
    ...pools.map((row) => renewalCells(row, locale)),
    ...products.map((pool) => ({ pool: poolLabel(pool), verdict: describeDraws(pool, locale) })),
    ...unasked.map((pool) => ({ ...ownedCells(pool), verdict: t.unasked })),
    ...unknownPools.map((pool) => ({ pool: poolLabel(pool), verdict: t.notInInventory })),
    { pool: t.total, saving: total.saving, notes: [...total.leftOut, ...total.cautions].join(" ") },
  ];
  const rounded = (cell: CsvCell | null): CsvCell =>
    typeof cell === "number" ? Number(cell.toFixed(2)) : (cell ?? "");
  const lines = rows.map((cells) => csvLine(COLUMNS.map((column) => rounded(cells[column]))));
  return CSV_BOM + csvLine(COLUMNS) + lines.join("");
}

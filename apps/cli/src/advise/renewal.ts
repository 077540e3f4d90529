import {
  adviceWording,
  describeDraws,
  describeTarget,
  meanPrice,
  type OwnedPool,
  type PoolRenewal,
  type Renewal,
  renewalNotes,
  type WaitTarget,
} from "@usher/advice";
import { poolLabel } from "@usher/engine";
import { printable } from "../output/print.ts";
import { type Cell, formatTable } from "../output/table.ts";
import { describeTrust } from "./answer.ts";

const t = adviceWording.en;

const HEADER = [
  "Pool",
  "Owned",
  "Advised",
  "",
  "Peak",
  "Hours full",
  "Users",
  "Jobs waited",
  "Never started",
  "Found no seat",
  "Expires",
  "Price",
  "Saving",
  "Trust",
];

function ownedCells(pool: OwnedPool): Cell[] {
  return [pool.expiries[0]?.date ?? "", meanPrice(pool) ?? ""];
}

function renewalRow(row: PoolRenewal): Cell[] {
  const { jobs, outside, saving } = row;
  return [
    poolLabel(row),
    row.today,
    row.verdict === "tooLittle" ? "" : (row.seats ?? ""),
    t.verdicts[row.verdict](Math.abs(row.surplus ?? 0)),
    ...(row.trust.days > 0 ? [row.peak, Number(row.hoursFull.toFixed(1)), row.users] : ["", "", ""]),
    ...(jobs.asked > 0 ? [jobs.waited, jobs.neverStarted] : ["", ""]),
    row.isUnmetDemandUnknown ? t.unknown : outside.requests > 0 ? outside.foundNoSeat : "",
    ...ownedCells(row),
    saving === null ? "" : Math.round(saving),
    row.verdict === "tooLittle" ? "" : t.trust.levels[row.trust.level],
  ];
}

export function describeRenewal({ pools, products, unasked, total, trust }: Renewal, target: WaitTarget): string {
  const blanks = Array.from({ length: 6 }, () => "");
  const rows = [
    ...pools.map(renewalRow),
    ...unasked.map((pool) => [poolLabel(pool), pool.today, "", t.unasked, ...blanks, ...ownedCells(pool)]),
  ];
  const poolsByNote = new Map<string, string[]>();
  for (const row of pools) {
    for (const note of renewalNotes(row, "en"))
      poolsByNote.set(note, [...(poolsByNote.get(note) ?? []), poolLabel(row)]);
  }
  const saving =
    total.saving === null ? [] : [`Total saving a year: ${Math.round(total.saving).toLocaleString("en")}.`];
  const paragraphs = [
    [`Target: ${describeTarget(target, pools, "en")}.`],
    [...saving, ...total.leftOut, ...total.cautions],
    products.map((pool) => `${poolLabel(pool)} is not sized. ${describeDraws(pool, "en")}.`),
    Array.from(poolsByNote, ([note, names]) => `${t.some(names)}: ${note}`),
  ].map((lines) => lines.map(printable).join("\n"));
  return [...paragraphs.toSpliced(1, 0, formatTable(HEADER, rows)), describeTrust(trust)].filter(Boolean).join("\n\n");
}

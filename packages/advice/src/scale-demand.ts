import { pickRows, type RequestTable } from "@usher/simulator";
import type { Basis } from "./basis.ts";
import { jobLeaders } from "./request-rows.ts";

/** Its multiples spread evenly over 0 to 1 and follow no period, so no regular pattern of jobs is picked out. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

function scaleTable(table: RequestTable, factor: number): RequestTable {
  const leaders = jobLeaders(table);
  const rows: number[] = [];
  const copyNumbers: number[] = [];
  for (let row = 0; row < table.count; row++) {
    const copies = Math.floor(factor + (((leaders[row] as number) * GOLDEN_RATIO) % 1));
    for (let copy = 0; copy < copies; copy++) {
      rows.push(row);
      copyNumbers.push(copy);
    }
  }

  // Each copy of a job needs a name of its own, and numbers cannot clash with one another.
  const scaled = { ...pickRows(table, Uint32Array.from(rows)), texts: [...table.texts] };
  const codes = new Map(scaled.texts.map((text, code) => [text, code]));
  for (const [at, row] of rows.entries()) {
    if (table.texts[table.job[row] as number] === "") continue;
    const name = `${leaders[row]}.${copyNumbers[at]}`;
    if (!codes.has(name)) codes.set(name, scaled.texts.push(name) - 1);
    scaled.job[at] = codes.get(name) as number;
  }
  return scaled;
}

/** The same site with `factor` times the demand: an even choice of whole jobs and checkouts is left out, or made twice. */
export function scaleDemand(basis: Basis, factor: number): Basis {
  if (factor === 1) return basis;
  const { profile } = basis.workload;
  const table = scaleTable(basis.workload.table, factor);
  const estimatedDurations = Math.min(table.count, Math.round(profile.estimatedDurations * factor));
  const coverage = profile.coverage && {
    ...profile.coverage,
    unwatched: profile.coverage.unwatched.map((pool) => ({
      ...pool,
      outsideSeats: Math.ceil(pool.outsideSeats * factor),
    })),
  };
  return {
    ...basis,
    demand: factor,
    workload: { table, profile: { ...profile, requests: table.count, estimatedDurations, coverage } },
  };
}

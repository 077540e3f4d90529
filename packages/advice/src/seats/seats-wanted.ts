import type { ResultTable } from "@usher/simulator";
import type { PoolInGroup } from "../site.ts";
import { isDenied } from "./pool-trials.ts";

/** The seats that a pool would have had in use as each request got its own, had none waited. In ascending order. */
export function seatsWanted({ table, rows, seatsAt }: PoolInGroup, today: ResultTable): Float64Array {
  const startOf = (row: number): number => table.atMs[row] as number;
  const endOf = (row: number): number =>
    Math.min(Number.MAX_VALUE, startOf(row) + (table.queueMs[row] as number) + (table.durationMs[row] as number));
  const starting = Array.from(rows)
    .filter((row) => !isDenied(today, row))
    .sort((a, b) => startOf(a) - startOf(b));
  const ending = starting.toSorted((a, b) => endOf(a) - endOf(b));
  let [held, ended] = [0, 0];
  return Float64Array.from(starting, (row) => {
    while (ended < ending.length && endOf(ending[ended] as number) <= startOf(row))
      held -= seatsAt(ending[ended++] as number);
    held += seatsAt(row);
    return held;
  }).sort();
}

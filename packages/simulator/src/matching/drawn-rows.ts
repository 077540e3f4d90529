import type { NormalForm, Pool } from "@usher/engine";
import type { RequestTable } from "../request-table.ts";
import { addAll, noRows, type RowSet } from "./row-set.ts";
import { matcherOf } from "./table-matcher.ts";

const known = new WeakMap<Int32Array, RequestTable[]>();

/** The table once more for each pool that one row may draw on, with the rows that do asking of that pool. */
function drawnTables(table: RequestTable, pools: readonly Pool[], poolAt: Int32Array): RequestTable[] {
  const most = pools.reduce((count, { draws = [] }) => Math.max(count, draws.length), 0);
  return Array.from({ length: most }, (_, place) => {
    const texts = [...table.texts, ...pools.map(({ draws }) => draws?.[place]?.feature ?? "")];
    const [feature, seats] = [table.feature.slice(), table.seats.slice()];
    for (const [row, pool] of poolAt.entries()) {
      const draw = pools[pool]?.draws?.[place];
      if (draw === undefined) continue;
      feature[row] = table.texts.length + pool;
      (seats[row] as number) *= draw.seats;
    }
    return { ...table, texts, feature, seats };
  });
}

/** The rows for which any of the conditions is not false, in their own pool or in one that it draws on. */
export function rowsReached(
  table: RequestTable,
  pools: readonly Pool[],
  poolAt: Int32Array,
  forms: readonly NormalForm[],
): RowSet {
  const drawn = known.get(poolAt) ?? drawnTables(table, pools, poolAt);
  known.set(poolAt, drawn);
  const rows = noRows(table.count);
  for (const each of [table, ...drawn]) for (const form of forms) addAll(rows, matcherOf(each).possibleRows(form));
  return rows;
}

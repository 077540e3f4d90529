import { type RequestTable, textAt } from "../request-table.ts";

/** Whose some requests are. */
export interface Users {
  count: number;
  /** The first few, by how many of the requests are theirs. */
  names: string[];
}

const MOST_NAMED = 3;

export function usersOf(table: RequestTable, rows: readonly number[]): Users {
  const byCode = new Map<number, { row: number; requests: number }>();
  for (const row of rows) {
    const user = byCode.get(table.user[row] as number);
    if (user) user.requests++;
    else byCode.set(table.user[row] as number, { row, requests: 1 });
  }
  const most = [...byCode.values()].sort((a, b) => b.requests - a.requests).slice(0, MOST_NAMED);
  return { count: byCode.size, names: most.map(({ row }) => textAt(table, table.user, row)) };
}

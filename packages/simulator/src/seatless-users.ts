import { isOutside, type RequestTable, textAt } from "./request-table.ts";
import type { ResultTable } from "./result-table.ts";
import { foundNoSeat } from "./totals.ts";

/** Someone whose outside requests did not all find a seat at once. */
export interface SeatlessUser {
  name: string;
  requests: number;
  foundNoSeat: number;
  /** When the first and the last of those asked. */
  firstAtMs: number;
  lastAtMs: number;
}

const MOST_USERS = 1000;

/** Of these rows, or of all: the most often without a seat first. */
export function seatlessUsers(table: RequestTable, results: ResultTable, rows?: Iterable<number>): SeatlessUser[] {
  const users = new Map<string, SeatlessUser>();
  for (const row of rows ?? table.outside.keys()) {
    if (!isOutside(table, row)) continue;
    const name = textAt(table, table.user, row);
    const user = users.get(name) ?? { name, requests: 0, foundNoSeat: 0, firstAtMs: Infinity, lastAtMs: 0 };
    users.set(name, user);
    user.requests++;
    if (!foundNoSeat(results, row)) continue;
    user.foundNoSeat++;
    user.firstAtMs = Math.min(user.firstAtMs, table.atMs[row] as number);
    user.lastAtMs = Math.max(user.lastAtMs, table.atMs[row] as number);
  }
  return [...users.values()]
    .filter((user) => user.foundNoSeat > 0)
    .sort((a, b) => b.foundNoSeat - a.foundNoSeat)
    .slice(0, MOST_USERS);
}

/** As on the draft's side, if the user goes without a seat there. */
export interface SeatlessOnBothSides extends SeatlessUser {
  saved: number;
  draft: number;
}

/** First whom a draft turns away, then whom it serves, each by how often; then those for whom nothing changes. */
export function seatlessOnBothSides(saved: SeatlessUser[], draft = saved): SeatlessOnBothSides[] {
  const users = new Map<string, SeatlessOnBothSides>();
  for (const user of saved) users.set(user.name, { ...user, saved: user.foundNoSeat, draft: 0 });
  for (const user of draft)
    users.set(user.name, { ...user, saved: users.get(user.name)?.saved ?? 0, draft: user.foundNoSeat });
  const loss = (user: SeatlessOnBothSides): number => Math.max(0, user.draft - user.saved);
  const gain = (user: SeatlessOnBothSides): number => Math.max(0, user.saved - user.draft);
  return [...users.values()].sort((a, b) => loss(b) - loss(a) || gain(b) - gain(a) || b.draft - a.draft);
}

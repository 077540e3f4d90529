import type { Expiry, Server } from "@usher/engine";
import { mergeExpiries, type ShownExpiries } from "@usher/importers";

/** A server's dates after all polls so far, and the inventory's, over which they were laid. */
export interface PolledExpiries {
  merged: Expiry[];
  listed: Expiry[];
}

function includesAll(list: readonly Expiry[], wanted: readonly Expiry[]): boolean {
  return wanted.every(({ date, seats }) => list.some((each) => each.date === date && each.seats === seats));
}

/** The dates that every page, alert and metric shows. What polls found holds until an edit or an import says otherwise. */
export function currentExpiries({ expiries }: Server, polled: PolledExpiries | undefined): Server["expiries"] {
  if (polled === undefined) return expiries;
  const { merged, listed } = polled;
  const listedNow = expiries ?? [];
  return includesAll(listedNow, listed) && includesAll([...listed, ...merged], listedNow) ? merged : expiries;
}

/** Undefined where polls add nothing to the inventory, which keeps their events small. */
export function expiriesAfterPoll(
  server: Server,
  before: PolledExpiries | undefined,
  shown: ShownExpiries,
  at: number,
): PolledExpiries | undefined {
  if (before === undefined && shown.expiries === undefined) return undefined;
  const listed = server.expiries ?? [];
  const merged = mergeExpiries(currentExpiries(server, before) ?? [], shown, new Date(at).toISOString().slice(0, 10));
  return includesAll(listed, merged) && includesAll(merged, listed) ? undefined : { merged, listed };
}

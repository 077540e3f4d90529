import { DESKTOP_QUEUE, NOBODY, PoolMap, type PoolName } from "@usher/engine";
import { paced } from "../http/pace.ts";
import type { Database } from "../store/store.ts";
import type { EndedHolding, Holding, Period, Polled } from "./activity.ts";
import type { Write } from "./batches.ts";
import { historyTables } from "./tables.ts";

/** A time in which polls showed one server of one pool without a gap, and with one total. */
export interface Watch extends PoolName, Period {
  server: string;
  total: number;
  /** The most seats that a poll showed in use outside Usher. */
  mostOutside: number;
  /** For how long in all polls showed every seat in use, and when that last ended. Absent if they never did. */
  full?: { ms: number; until: number };
}

/** Its `to` is when a gap will begin, unless a poll comes first. */
export interface OpenWatch extends Watch {
  /** The time of the last poll, if it showed every seat in use. */
  fullAt?: number;
  /** Seats that no checkout line explains, the latest last. They have no identity, so the latest end first. */
  unexplained: { seats: number; since: number; costPerSeatHour?: number }[];
}

export function unexplainedHoldings({ vendor, feature, server, unexplained }: OpenWatch): Holding[] {
  return unexplained.map(({ seats, since, costPerSeatHour }) => ({
    request: {
      vendor,
      feature,
      user: NOBODY,
      clientHost: NOBODY,
      seats,
      groups: [],
      queue: DESKTOP_QUEUE,
      project: "",
    },
    outside: true,
    askedAt: since,
    admittedAt: since,
    startedAt: since,
    server,
    costPerSeatHour,
  }));
}

/** Makes the watch's unexplained seats those of the poll, and returns the ones that this ends. */
function followUnexplained(watch: OpenWatch, poll: Polled, endedAt: number): EndedHolding[] {
  const { unexplained } = watch;
  // Under a new price they end and begin again.
  const gone = (unexplained[0]?.costPerSeatHour ?? 0) === (poll.costPerSeatHour ?? 0) ? [] : unexplained.splice(0);
  let excess = unexplained.reduce((sum, { seats }) => sum + seats, -poll.unexplained);
  if (excess < 0) unexplained.push({ seats: -excess, since: poll.polledAt, costPerSeatHour: poll.costPerSeatHour });
  for (let latest = unexplained.at(-1); latest !== undefined && excess > 0; latest = unexplained.at(-1)) {
    const seats = Math.min(excess, latest.seats);
    gone.push({ ...latest, seats });
    excess -= seats;
    latest.seats -= seats;
    if (latest.seats === 0) unexplained.pop();
  }
  return unexplainedHoldings({ ...watch, unexplained: gone }).map((held) => ({ ...held, endedAt, ending: "released" }));
}

function closed({ unexplained: _, fullAt: __, ...watch }: OpenWatch, to: number): Watch {
  return { ...watch, to };
}

/** Takes polls into the watches of their servers, which it reads from the store as it meets them. */
export class Watcher {
  private readonly servers = new Map<string, PoolMap<OpenWatch>>();
  private readonly ended: Watch[] = [];

  constructor(private readonly db: Database) {}

  /** Returns the unexplained seats that the poll shows to have ended. */
  async add(poll: Polled): Promise<EndedHolding[]> {
    const { pool, server, polledAt, staleAt, total, outsideSeats } = poll;
    const watches = this.servers.get(server.toLowerCase()) ?? (await this.load(server.toLowerCase()));
    let watch = watches.get(pool);
    const lastSeenAt = Math.min(polledAt, watch?.to ?? polledAt);
    if (watch?.fullAt !== undefined && lastSeenAt > watch.fullAt) {
      watch.full = { ms: (watch.full?.ms ?? 0) + lastSeenAt - watch.fullAt, until: lastSeenAt };
    }
    if (watch === undefined || watch.to < polledAt || polledAt < watch.from || watch.total !== total) {
      if (watch !== undefined && lastSeenAt > watch.from) this.ended.push(closed(watch, lastSeenAt));
      const { vendor, feature } = pool;
      const unexplained = watch?.unexplained ?? [];
      watch = { vendor, feature, server, from: polledAt, to: staleAt, total, mostOutside: 0, unexplained };
      watches.set(pool, watch);
    }
    watch.to = staleAt;
    watch.fullAt = total > 0 && (poll.isFull || outsideSeats >= total) ? polledAt : undefined;
    watch.mostOutside = Math.max(watch.mostOutside, outsideSeats);
    return followUnexplained(watch, poll, lastSeenAt);
  }

  prepare(): Write {
    const rows = Array.from(this.servers, ([server, open]) => ({
      server,
      watches: JSON.stringify([...open.values()]),
    }));
    return async (trx) => {
      await storeEndedWatches(trx, this.ended, false);
      for (const row of rows) {
        await historyTables(trx)
          .insertInto("history_watching")
          .values(row)
          .onConflict((conflict) => conflict.column("server").doUpdateSet({ watches: row.watches }))
          .execute();
      }
    };
  }

  private async load(server: string): Promise<PoolMap<OpenWatch>> {
    const query = historyTables(this.db).selectFrom("history_watching").select("watches").where("server", "=", server);
    const watches = new PoolMap<OpenWatch>();
    for (const watch of JSON.parse((await query.executeTakeFirst())?.watches ?? "[]")) watches.set(watch, watch);
    this.servers.set(server, watches);
    return watches;
  }
}

export async function storeEndedWatches(db: Database, watches: readonly Watch[], isSample: boolean): Promise<void> {
  if (watches.length === 0) return;
  const lastAt = Math.ceil(watches.reduce((latest, { to }) => Math.max(latest, to), 0));
  const row = { last_at: lastAt, sample: Number(isSample), watches: JSON.stringify(watches) };
  await historyTables(db).insertInto("history_watched").values(row).execute();
}

async function parseRows<Parsed>(rows: { watches: string }[]): Promise<Parsed[]> {
  const parsed: Parsed[][] = [];
  for await (const { watches } of paced(rows)) parsed.push(JSON.parse(watches));
  return parsed.flat();
}

export async function readOpenWatches(db: Database): Promise<OpenWatch[]> {
  return parseRows(await historyTables(db).selectFrom("history_watching").select("watches").execute());
}

/** Those that overlap the period, with their times cut to it, in order of their beginning. */
export async function readWatches(db: Database, { from, to }: Period): Promise<Watch[]> {
  const tables = historyTables(db);
  // One statement, so that a watch which ends meanwhile is read exactly once.
  const rows = await tables
    .selectFrom("history_watched")
    .select("watches")
    .where("last_at", ">", Math.floor(from))
    .unionAll(tables.selectFrom("history_watching").select("watches"))
    .execute();
  return (await parseRows<OpenWatch>(rows))
    .filter((watch) => watch.from < to && watch.to > from)
    .map((watch) => ({ ...closed(watch, Math.min(watch.to, to)), from: Math.max(watch.from, from) }))
    .sort((a, b) => a.from - b.from);
}

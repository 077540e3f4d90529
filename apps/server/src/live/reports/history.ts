import { hash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { MINUTE_MS, poolLabel, UNCOUNTED, usedSeats } from "@usher/engine";
import { sql } from "kysely";
import { batches, paced } from "../../http/pace.ts";
import type { Database } from "../../store/store.ts";
import type { LiveView } from "../state/commit-group.ts";
import { hasOwnSeats } from "./counted-servers.ts";
import type { WaitingCount } from "./stats.ts";

const SPANS = { day: { stepMs: 5 * MINUTE_MS, steps: 288 }, month: { stepMs: 120 * MINUTE_MS, steps: 360 } };
export type Span = keyof typeof SPANS;

const WHOLE_SITE = "";
const ROWS_PER_WRITE = 100;

interface Load {
  seats: number;
  inUse: number;
  waiting: number;
}

export interface LoadHistory {
  stepMs: number;
  /** Each step's peaks, oldest first. `at` is its start, in epoch milliseconds. Steps while Usher was down are missing. */
  points: (Load & { at: number })[];
}

type Tables = {
  live_load: { span: Span; at: number; pool: string; seats: number; in_use: number; waiting: number };
};

/** A pool's label can be too long for an index. */
const rowKey = (label: string): string => hash("sha256", label, "base64url").slice(0, 16);
const stepStart = (span: Span, now: number): number => now - (now % SPANS[span].stepMs);

async function measure({ state, inForce }: LiveView, waiting: WaitingCount): Promise<Map<string, Load>> {
  const site: Load = { seats: 0, inUse: 0, waiting: waiting() };
  const loads = new Map([[WHOLE_SITE, site]]);
  for await (const pool of paced(inForce.pools)) {
    const load: Load = { seats: 0, inUse: 0, waiting: waiting(pool) };
    for (const server of state.pool(pool).ledger.servers) {
      load.inUse += usedSeats(server);
      if (server.total !== UNCOUNTED) load.seats += server.total;
      if (!hasOwnSeats(pool, server)) continue;
      site.seats += server.total;
      site.inUse += usedSeats(server);
    }
    loads.set(poolLabel(pool), load);
  }
  return loads;
}

function peak(a: Load, b: Load = a): Load {
  return {
    seats: Math.max(a.seats, b.seats),
    inUse: Math.max(a.inUse, b.inUse),
    waiting: Math.max(a.waiting, b.waiting),
  };
}

/** Seats in use and jobs waiting over time, for each pool and for the whole site. */
export class LoadRecorder {
  /** What is stored for each span's current step, so that only a new peak is written. */
  private readonly written = new Map<Span, { at: number; peaks: Map<string, Load> }>();

  /** By the start of a step of the month that has ended: the `rowKey`s of the pools that were full in it. */
  private full = new Map<number, Set<string>>();

  constructor(private readonly db: Database) {}

  async sample(view: LiveView, waiting: WaitingCount): Promise<void> {
    const loads = await measure(view, waiting);
    for (const span of Object.keys(SPANS) as Span[]) await this.record(span, stepStart(span, view.now), loads);
  }

  async history(view: LiveView, waiting: WaitingCount, span: Span, label = WHOLE_SITE): Promise<LoadHistory> {
    const { stepMs, steps } = SPANS[span];
    const last = stepStart(span, view.now);
    const times = Array.from({ length: steps }, (_, index) => last - (steps - 1 - index) * stepMs);
    const rows = await this.db
      .withTables<Tables>()
      .selectFrom("live_load")
      .select(["at", "seats", "in_use as inUse", "waiting"])
      .where("span", "=", span)
      .where("at", "in", times)
      .where("pool", "=", rowKey(label))
      .orderBy("at")
      .execute();
    const present = (await measure(view, waiting)).get(label);
    const stored = rows.at(-1)?.at === last ? rows.pop() : undefined;
    const latest = present ? peak(present, stored) : stored;
    return { stepMs, points: latest ? [...rows, { ...latest, at: last }] : rows };
  }

  /** Tells, by a pool's label, whether a sample since then had all its seats in use. */
  async fullSince(from: number, now: number): Promise<(label: string) => boolean> {
    const { stepMs } = SPANS.month;
    const steps = new Map<number, Set<string>>();
    for (let at = stepStart("month", from); at <= now; at += stepMs)
      steps.set(at, this.full.get(at) ?? (await this.readFull(at)));
    // Another instance may still be writing the step that has just ended.
    this.full = new Map([...steps].filter(([at]) => at + stepMs + MINUTE_MS < now));
    return (label) => {
      const key = rowKey(label);
      return [...steps.values()].some((pools) => pools.has(key));
    };
  }

  private async readFull(at: number): Promise<Set<string>> {
    await nextTurn();
    const rows = await this.db
      .withTables<Tables>()
      .selectFrom("live_load")
      .select("pool")
      .where("span", "=", "month")
      .where("at", "=", at)
      .where("seats", ">", 0)
      .whereRef("in_use", ">=", "seats")
      .execute();
    return new Set(rows.map(({ pool }) => pool));
  }

  private async record(span: Span, at: number, loads: Map<string, Load>): Promise<void> {
    let step = this.written.get(span);
    if (step?.at !== at) {
      step = { at, peaks: new Map() };
      this.written.set(span, step);
      await this.forget(span, at - SPANS[span].steps * SPANS[span].stepMs);
    }
    const { peaks } = step;
    const risen = [...loads].filter(([label, { seats, inUse, waiting }]) => {
      const known = peaks.get(label);
      return known === undefined || seats > known.seats || inUse > known.inUse || waiting > known.waiting;
    });
    const greater = (column: string) =>
      sql<number>`case when ${sql.ref(`excluded.${column}`)} > ${sql.ref(`live_load.${column}`)} then ${sql.ref(`excluded.${column}`)} else ${sql.ref(`live_load.${column}`)} end`;
    for await (const batch of paced(batches(risen, ROWS_PER_WRITE))) {
      await this.db
        .withTables<Tables>()
        .insertInto("live_load")
        .values(
          batch.map(([label, { seats, inUse, waiting }]) => ({
            span,
            at,
            pool: rowKey(label),
            seats,
            in_use: inUse,
            waiting,
          })),
        )
        .onConflict((conflict) =>
          conflict
            .columns(["span", "at", "pool"])
            .doUpdateSet({ seats: greater("seats"), in_use: greater("in_use"), waiting: greater("waiting") }),
        )
        .execute();
      for (const [label, load] of batch) peaks.set(label, peak(load, peaks.get(label)));
    }
  }

  /** A step at a time, as a long outage leaves many. */
  private async forget(span: Span, upTo: number): Promise<void> {
    const tables = this.db.withTables<Tables>();
    const old = tables.selectFrom("live_load").select("at").where("span", "=", span).where("at", "<=", upTo).limit(1);
    for (let row = await old.executeTakeFirst(); row !== undefined; row = await old.executeTakeFirst()) {
      await tables.deleteFrom("live_load").where("span", "=", span).where("at", "=", row.at).execute();
      await nextTurn();
    }
  }
}

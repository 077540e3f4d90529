import { NOBODY } from "@usher/engine";
import type { Core } from "../core.ts";
import { paced } from "../http/pace.ts";
import type { StoreTransaction } from "../store/store.ts";
import type { Entry, Holding } from "./activity.ts";
import { BATCH_ROWS, DECISIONS, HOLDINGS, prepareAppend } from "./batches.ts";
import { type DecisionRow, unpackDecisions } from "./decision-rows.ts";
import type { HoldingRow } from "./holding-rows.ts";
import type { Outbox } from "./outbox.ts";
import { HISTORY_LOCK, type HistoryTables, historyTables } from "./tables.ts";
import { Watcher } from "./watches.ts";

/** Bounds the time for which one transaction keeps SQLite from admissions. */
const ACTIVITIES_PER_WRITE = 5 * BATCH_ROWS;

type JournalCursor = HistoryTables["history_place"];

/** Writes through `trx` alone. On SQLite, admissions wait meanwhile. */
export type DecisionCounter = (trx: StoreTransaction, decisions: readonly DecisionRow[]) => Promise<void>;

/** An outside checkout, for a site that may not keep who made it. */
export function withoutNames<Kept extends Holding>(holding: Kept): Kept {
  if (!holding.outside) return holding;
  const { request } = holding;
  // Many systems give each user a group of the same name.
  const groups = request.groups.filter((group) => group.toLowerCase() !== request.user.toLowerCase());
  return { ...holding, request: { ...request, user: NOBODY, clientHost: NOBODY, groups }, schedulerJob: undefined };
}

function nextEntries({ entries }: Outbox, upTo: number): Entry[] {
  const next: Entry[] = [];
  let activities = 0;
  for (const entry of entries) {
    if (entry.seq > upTo || activities >= ACTIVITIES_PER_WRITE) break;
    next.push(entry);
    activities += entry.activities.length;
  }
  return next;
}

/**
 * Moves an outbox into the store. Every instance has the same entries, and a write counts only if the history's place
 * is still where it was read, so each entry is written exactly once.
 */
export class HistoryWriter {
  countDecisions: DecisionCounter | undefined = undefined;
  /** The history's place when this instance last read it. */
  private seenSeq: number | undefined = undefined;

  constructor(private readonly core: Pick<Core, "store" | "config">) {}

  /** Leaves the work to another instance that is doing it, since only one's packing would count. */
  async writeOrLeave(outbox: Outbox, upTo: number): Promise<void> {
    const { seenSeq } = this;
    const { seq } = await this.readPlace(outbox);
    if (seq === (seenSeq ?? seq)) await this.write(outbox, upTo);
  }

  /** `upTo` is an entry that is committed. */
  async write(outbox: Outbox, upTo: number): Promise<void> {
    for (;;) {
      const place = await this.readPlace(outbox);
      const entries = nextEntries(outbox, upTo);
      if (this.countDecisions && place.counted_seq < place.seq) await this.countStored(place, this.countDecisions);
      else if (entries.length > 0) await this.writeEntries(place, entries);
      else return;
    }
  }

  /** Lets go of what the history has. */
  private async readPlace(outbox: Outbox): Promise<JournalCursor> {
    const place = await historyTables(this.core.store.db)
      .selectFrom("history_place")
      .selectAll()
      .executeTakeFirstOrThrow();
    outbox.dropUpTo(place.seq);
    this.seenSeq = place.seq;
    return place;
  }

  private async writeEntries(place: JournalCursor, entries: readonly Entry[]): Promise<void> {
    const { store, config } = this.core;
    const { countDecisions } = this;
    const holdings: HoldingRow[] = [];
    const decisions: DecisionRow[] = [];
    const watcher = new Watcher(store.db);
    for (const { seq, at, revision, activities } of entries) {
      const before = decisions.length;
      for (const activity of activities) {
        if (activity.type === "decided") {
          decisions.push({ seq, at, revision, place: decisions.length - before, decided: activity });
        } else if (activity.type === "ended") {
          holdings.push({ seq, holding: config.recordNames ? activity.holding : withoutNames(activity.holding) });
        } else for (const holding of await watcher.add(activity)) holdings.push({ seq, holding });
      }
    }
    const writes = [
      await prepareAppend(store.db, HOLDINGS, holdings),
      await prepareAppend(store.db, DECISIONS, decisions),
      watcher.prepare(),
    ];
    const { seq } = entries.at(-1) as Entry;
    const isCounted = countDecisions !== undefined && place.counted_seq === place.seq;
    await this.move(place, { seq, counted_seq: isCounted ? seq : place.counted_seq }, async (trx) => {
      for (const write of writes) await write(trx);
      if (isCounted && decisions.length > 0) await countDecisions(trx, decisions);
    });
  }

  /** Counts a batch of the decisions that were stored while nobody counted, as an upgrade stores them. */
  private async countStored(place: JournalCursor, count: DecisionCounter): Promise<void> {
    const uncounted = historyTables(this.core.store.db)
      .selectFrom("history_decisions")
      .where("last_seq", ">", place.counted_seq);
    const next = await uncounted.select("last_seq").orderBy("last_seq").limit(1).executeTakeFirst();
    const upTo = Math.min(next?.last_seq ?? place.seq, place.seq);
    const decisions: DecisionRow[] = [];
    const stored = await uncounted.select("data").where("first_seq", "<=", upTo).orderBy("id").execute();
    for await (const { data } of paced(stored)) {
      decisions.push(...unpackDecisions(data).filter(({ seq }) => seq > place.counted_seq && seq <= upTo));
    }
    await this.move(place, { ...place, counted_seq: upTo }, (trx) => count(trx, decisions));
  }

  private move(from: JournalCursor, to: JournalCursor, write: (trx: StoreTransaction) => Promise<void>): Promise<void> {
    return this.core.store.transaction(HISTORY_LOCK, async (trx) => {
      const { numUpdatedRows } = await historyTables(trx)
        .updateTable("history_place")
        .set(to)
        .where((row) => row.and(from))
        .executeTakeFirst();
      if (numUpdatedRows > 0n) await write(trx);
    });
  }
}

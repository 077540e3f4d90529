import { PoolMap, type PoolName } from "@usher/engine";
import type { Core } from "../core.ts";
import { batches } from "../http/pace.ts";
import type { EndedHolding, Holding, Period, RecordedHolding } from "./activity.ts";
import { BATCH_ROWS, HOLDINGS, prepareBatches } from "./batches.ts";
import {
  type DecisionPage,
  type DecisionQuery,
  type ExplainedDecision,
  explainDecision,
  findDecisions,
  type PolicyAt,
} from "./decisions.ts";
import { packHoldings } from "./holding-rows.ts";
import { type HistorySupplies, type OpenHoldings, readPage } from "./holdings.ts";
import type { Outbox } from "./outbox.ts";
import { forgetOldHistory, overflowsAt } from "./retention.ts";
import { HISTORY_LOCK, historyTables } from "./tables.ts";
import { readTraffic, type Traffic } from "./traffic.ts";
import { readOpenWatches, readWatches, storeEndedWatches, unexplainedHoldings, type Watch } from "./watches.ts";
import { type DecisionCounter, HistoryWriter, withoutNames } from "./writer.ts";

const WRITE_EVERY_MS = 1000;

export interface HistoryDeps extends Core {
  policy: { at: PolicyAt };
  live: {
    readSeats<Result>(look: (view: { state: { seq: number; outbox: Outbox } }) => Result): Promise<Result>;
    holdings(): Iterable<Holding>;
    beforeSnapshot(hook: () => Promise<void>): void;
    recountSpending(): void;
  };
}

/** Who held which seats when, jobs and outside checkouts alike. Every read shows all that any instance has committed. */
export interface HistoryService {
  /** For `readHoldings`, on this thread or in a worker. */
  supplies: HistorySupplies;
  /** The same, calling `onRead` at the very moment of the live state that `readHoldings` will show. */
  suppliesAt(onRead: () => void): HistorySupplies;
  /** The period's jobs and outside checkouts, as a workload. */
  traffic(period: Period): Promise<Traffic>;
  /** The period's outside checkouts alone, to lay under another workload. */
  outside(period: Period): Promise<Traffic>;
  /** When polls watched each server of each pool, cut to the period and to the present. All other time is a gap. */
  watches(period: Period): Promise<Watch[]>;
  /** When the earliest ended holding on record asked, or the earliest watch began. */
  firstRecordedAt(): Promise<number | undefined>;
  /** The instant since which no more than this many holdings have ended. Undefined if no more are on record. */
  sinceLatest(holdings: number): Promise<number | undefined>;
  findDecisions(query: DecisionQuery): Promise<DecisionPage>;
  explainDecision(id: string): Promise<ExplainedDecision | undefined>;
  /** Hands `counter` each decision exactly once, across restarts and instances. There is one counter. */
  countDecisions(counter: DecisionCounter): void;
  /** Keeps what ends at or after that instant, however old: it has not been summed yet. */
  keepFrom(since: () => Promise<number>): void;
  hasSample(): Promise<boolean>;
  /** Replaces the sample site's history. Empty lists remove it. */
  setSample(holdings: readonly EndedHolding[], watches: readonly Watch[]): Promise<void>;
  /** Resolves once all that is committed now is written and counted. It also runs every second by itself. */
  catchUp(): Promise<void>;
  close(): Promise<void>;
}

export function startHistory(deps: HistoryDeps): HistoryService {
  const { store, config, log, now, policy, live } = deps;
  const writer = new HistoryWriter(deps);

  let latest: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = latest.then(work);
    latest = done.catch(() => {});
    return done;
  }

  const write = (how: "write" | "writeOrLeave"): Promise<void> =>
    inTurn(async () => {
      const { outbox, seq } = await live.readSeats(({ state: { outbox, seq } }) => ({ outbox, seq }));
      await writer[how](outbox, seq);
    });
  const catchUp = (): Promise<void> => write("write");

  async function openHoldings({ to }: Period, onRead?: () => void): Promise<OpenHoldings> {
    const { seq, held, watches } = await inTurn(async () => {
      const { outbox, seq, held } = await live.readSeats(({ state: { outbox, seq } }) => {
        onRead?.();
        return { outbox, seq, held: [...live.holdings()] };
      });
      await writer.write(outbox, seq);
      return { seq, held, watches: await readOpenWatches(store.db) };
    });
    const gapsFrom = new PoolMap<Map<string, number>>();
    for (const watch of watches.filter((each) => each.to < now())) {
      gapsFrom.set(watch, (gapsFrom.get(watch) ?? new Map()).set(watch.server.toLowerCase(), watch.to));
    }
    const gapFrom = (pool: PoolName, server = ""): number | undefined => gapsFrom.get(pool)?.get(server.toLowerCase());
    function asRecorded(holding: Holding): RecordedHolding {
      const kept = config.recordNames ? holding : withoutNames(holding);
      // Until a poll shows it again, nothing says that a checkout outlasted the polls.
      const endedAt = holding.outside ? gapFrom(holding.request, holding.server) : undefined;
      return endedAt === undefined ? kept : { ...kept, endedAt, ending: "released" };
    }
    const open = held.concat(watches.flatMap(unexplainedHoldings)).filter(({ askedAt }) => askedAt < to);
    const packed: Uint8Array[] = [];
    for (const some of batches(open, BATCH_ROWS)) {
      packed.push(await packHoldings(some.map((holding) => ({ seq, holding: asRecorded(holding) }))));
    }
    return { seq, packed };
  }

  const supplies: HistorySupplies = {
    openHoldings: (period) => openHoldings(period),
    endedHoldings: (query) => readPage(store.db, query),
  };

  async function allWatches(): Promise<Watch[]> {
    await catchUp();
    return readWatches(store.db, { from: now() - config.historyRetentionMs, to: Number.MAX_SAFE_INTEGER });
  }

  async function traffic({ from, to }: Period, onlyOutside: boolean): Promise<Traffic> {
    return readTraffic(supplies, { from, to, onlyOutside, now: now(), watches: await allWatches() });
  }

  let isFailing = false;
  async function writeInBackground(): Promise<void> {
    try {
      await write("writeOrLeave");
      isFailing = false;
    } catch (err) {
      if (!isFailing) log.warn({ err }, "could not write the history");
      isFailing = true;
    }
  }
  let isClosed = false;
  const timer = setTimeout(async () => {
    await writeInBackground();
    if (!isClosed) timer.refresh();
  }, WRITE_EVERY_MS).unref();

  let keepFrom = async (): Promise<number> => now();
  // Recovery starts from the snapshot, so it could not fill the outbox with anything earlier.
  live.beforeSnapshot(async () => {
    await catchUp();
    await forgetOldHistory(deps, await keepFrom());
  });

  const holdingBatches = historyTables(store.db).selectFrom("history_holdings");
  return {
    supplies,
    suppliesAt: (onRead) => ({ ...supplies, openHoldings: (period) => openHoldings(period, onRead) }),
    traffic: (period) => traffic(period, false),
    outside: (period) => traffic(period, true),
    async watches({ from, to }) {
      await catchUp();
      return readWatches(store.db, { from, to: Math.min(to, now() + 1) });
    },
    async firstRecordedAt() {
      const [watch] = await allWatches();
      const batch = await holdingBatches.select("first_at").orderBy("first_at").limit(1).executeTakeFirst();
      return batch && watch ? Math.min(batch.first_at, watch.from) : (batch?.first_at ?? watch?.from);
    },
    sinceLatest: (holdings) => overflowsAt(store.db, "history_holdings", holdings),
    findDecisions: (query) => catchUp().then(() => findDecisions(store.db, query)),
    explainDecision: (id) => catchUp().then(() => explainDecision(store.db, id, (revision) => policy.at(revision))),
    countDecisions(counter) {
      writer.countDecisions = counter;
    },
    keepFrom(since) {
      keepFrom = since;
    },
    hasSample: async () => (await holdingBatches.select("id").where("sample", "=", 1).limit(1).execute()).length > 0,
    async setSample(holdings, watches) {
      const rows = holdings.toSorted((a, b) => a.endedAt - b.endedAt).map((holding) => ({ seq: 0, holding }));
      const write = await prepareBatches({ ...HOLDINGS, describe: () => ({ sample: 1 }) }, rows);
      await store.transaction(HISTORY_LOCK, async (trx) => {
        for (const table of ["history_holdings", "history_watched"] as const) {
          await historyTables(trx).deleteFrom(table).where("sample", "=", 1).execute();
        }
        await write(trx);
        await storeEndedWatches(trx, watches, true);
      });
      live.recountSpending();
    },
    catchUp,
    async close() {
      isClosed = true;
      clearTimeout(timer);
      await latest;
    },
  };
}

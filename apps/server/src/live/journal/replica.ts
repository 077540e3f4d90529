import { sql } from "kysely";
import type { Database } from "../../store/store.ts";
import { apply } from "../state/apply.ts";
import { type Decided, isAnswer, isTransient, type LiveEvent, type Stalled } from "../state/events.ts";
import { LiveState } from "../state/live-state.ts";
import { readSnapshot, writeSnapshot } from "../state/snapshot.ts";
import type { Turn } from "../state/turn.ts";
import { decodeEvents, encodeEvents } from "./event-codec.ts";
import type { JournalRow, LiveTables } from "./tables.ts";

const PAGE_ROWS = 1000;
/** A snapshot pays once replaying would read this much more than the snapshot itself. */
const SLACK_CHARACTERS = 16_000_000;
const CHARACTERS_PER_ADMISSION = 2000;

export function namesOf({ request, job }: Decided | Stalled): string {
  return job === undefined ? `${request.user}\n` : `${request.user}\n${job.id}\n`;
}

/** Splits the events where they turn from lasting to transient or back, so that trimming can tell them apart. */
function runsOf(events: readonly LiveEvent[]): LiveEvent[][] {
  const runs: LiveEvent[][] = [];
  let transient: boolean | undefined;
  for (const event of events) {
    if (isTransient(event) !== transient) runs.push([]);
    transient = isTransient(event);
    runs.at(-1)?.push(event);
  }
  return runs;
}

/** This instance's copy of the live state, and its way to and from the store. Call it only under the live lock. */
export class Replica {
  state = new LiveState();
  /** False while the state may hold something that the store does not. */
  trusted = false;
  private charactersSinceSnapshot = 0;

  /** `isShared`: whether other instances may write to the store. */
  constructor(private readonly isShared: boolean) {}

  get wantsSnapshot(): boolean {
    return this.charactersSinceSnapshot > SLACK_CHARACTERS + CHARACTERS_PER_ADMISSION * this.state.admissions.byId.size;
  }

  /** Applies what other instances have written, or starts again from the snapshot. */
  async catchUp(db: Database): Promise<void> {
    if (this.trusted && !this.isShared) return;
    const wasTrusted = this.trusted;
    this.trusted = false;
    if (!wasTrusted || !(await this.replay(db, this.state))) await this.reload(db);
    this.trusted = true;
  }

  private async reload(db: Database): Promise<void> {
    const snapshot = await db.withTables<LiveTables>().selectFrom("live_snapshot").select("state").executeTakeFirst();
    const state = snapshot === undefined ? new LiveState() : readSnapshot(snapshot.state);
    this.charactersSinceSnapshot = 0;
    if (!(await this.replay(db, state))) throw new Error("The admission journal does not follow on from its snapshot.");
    this.state = state;
  }

  async append(db: Database, { events, now, inForce }: Turn): Promise<void> {
    for (const run of runsOf(events)) {
      let names = "";
      for (const event of run) if (isAnswer(event)) names += namesOf(event);
      const text = encodeEvents(run);
      const transient = Number(isTransient(run[0] as LiveEvent));
      this.charactersSinceSnapshot += text.length;
      await sql`insert into live_journal (seq, at, revision, answers, transient, names, events) values (${++this.state.seq}, ${now}, ${inForce.revision}, ${this.state.answers}, ${transient}, ${names.toLowerCase()}, ${text})`.execute(
        db,
      );
    }
  }

  async snapshot(db: Database): Promise<void> {
    const tables = db.withTables<LiveTables>();
    const { seq } = this.state;
    const last = await tables.selectFrom("live_snapshot").select("seq").executeTakeFirst();
    this.charactersSinceSnapshot = 0;
    if (seq === (last?.seq ?? 0)) return;
    await tables.deleteFrom("live_snapshot").execute();
    await tables
      .insertInto("live_snapshot")
      .values({ seq, state: writeSnapshot(this.state) })
      .execute();
  }

  /**
   * False if the journal does not follow on from the state: entries were trimmed, or a failover lost some.
   * To notice that, each page starts with the last entry that the state has, less its events.
   */
  private async replay(db: Database, state: LiveState): Promise<boolean> {
    for (;;) {
      const { rows } = await sql<
        Pick<JournalRow, "seq" | "at" | "events">
      >`select seq, at, case when seq > ${state.seq} then events end as events from live_journal where seq >= ${state.seq} order by seq limit ${sql.lit(PAGE_ROWS)}`.execute(
        db,
      );
      const known = state.seq > 0 ? rows[0] : state;
      if (known?.seq !== state.seq || known.at !== state.at) return false;
      for (const { seq, at, events } of rows.slice(state.seq > 0 ? 1 : 0)) {
        if (seq !== state.seq + 1) return false;
        for (const event of decodeEvents(events)) apply(state, event, at);
        state.seq = seq;
        this.charactersSinceSnapshot += events.length;
      }
      if (rows.length < PAGE_ROWS) return true;
    }
  }
}

import { setImmediate as nextTurn } from "node:timers/promises";
import { sql } from "kysely";
import type { Database } from "../../store/store.ts";
import { apply } from "../state/apply.ts";
import type { CommitGroup } from "../state/commit-group.ts";
import { isTransient, type LiveEvent, searchableNames } from "../state/events.ts";
import { LiveState } from "../state/live-state.ts";
import { decodeRecords, encodeRecords } from "./records.ts";
import { loadSnapshot } from "./snapshots.ts";
import type { JournalRow } from "./tables.ts";

const PAGE_ROWS = 200;
/** A snapshot pays once replaying would read this much more than the snapshot itself. */
const SLACK_CHARACTERS = 32_000_000;
const CHARACTERS_PER_ADMISSION = 3000;
const PROBE_CHARACTERS = 65_536;

/** Splits the events where they turn from lasting to transient or back, so that trimming can tell them apart. */
function splitByLifetime(events: readonly LiveEvent[]): LiveEvent[][] {
  const runs: LiveEvent[][] = [];
  let transient: boolean | undefined;
  for (const event of events) {
    if (isTransient(event) !== transient) runs.push([]);
    transient = isTransient(event);
    runs.at(-1)?.push(event);
  }
  return runs;
}

/** Appends an entry with no events and the size of a large one, which a full disk refuses. Call it under the lock. */
export async function appendProbe(db: Database): Promise<void> {
  const padding = encodeRecords([]).padEnd(PROBE_CHARACTERS);
  await sql`insert into live_journal (seq, at, revision, answers, transient, names, records) select seq + 1, at, revision, answers, 1, '', ${padding} from live_journal order by seq desc limit 1`.execute(
    db,
  );
}

/** This instance's copy of the live state, and its way to and from the journal. */
export class Replica {
  state = new LiveState();
  /** False while the state may hold something that the store does not. */
  trusted = false;
  charactersSinceSnapshot = 0;

  /** `onReplay` hears of what others wrote; without events, the whole state was replaced. */
  constructor(private readonly onReplay: (events?: readonly LiveEvent[]) => void) {}

  get wantsSnapshot(): boolean {
    return this.charactersSinceSnapshot > SLACK_CHARACTERS + CHARACTERS_PER_ADMISSION * this.state.engine.jobs.size;
  }

  /** Applies what other instances have committed, or finds that it cannot and stops being trusted. It needs no lock. */
  async follow(db: Database): Promise<void> {
    const { state } = this;
    // A group of this instance that begins meanwhile has caught up for itself.
    const isOvertaken = (): boolean => !this.trusted || this.state !== state;
    if (!isOvertaken() && !(await this.replay(db, state, isOvertaken)) && !isOvertaken()) this.trusted = false;
  }

  /** Starts again from the snapshot. Without the lock it fails if a tidy replaces the snapshot meanwhile. */
  async reload(db: Database): Promise<void> {
    const outdated = this.state;
    const state = await loadSnapshot(db);
    this.charactersSinceSnapshot = 0;
    if (!(await this.replay(db, state))) throw new Error("The admission journal does not follow on from its snapshot.");
    // Another reload was quicker, and its state may have moved on.
    if (this.state !== outdated) return;
    this.state = state;
    this.trusted = true;
    this.onReplay();
  }

  /** Call it under the lock. */
  async append(db: Database, { events, now, inForce }: CommitGroup): Promise<void> {
    for (const run of splitByLifetime(events)) {
      let names = "";
      for (const event of run) names += searchableNames(event);
      const text = encodeRecords(run);
      this.state.outbox.seal(++this.state.seq, now, inForce.revision);
      const transient = Number(isTransient(run[0] as LiveEvent));
      this.charactersSinceSnapshot += text.length;
      await sql`insert into live_journal (seq, at, revision, answers, transient, names, records) values (${this.state.seq}, ${now}, ${inForce.revision}, ${this.state.answers}, ${transient}, ${names.toLowerCase()}, ${text})`.execute(
        db,
      );
    }
  }

  /**
   * False if the journal does not follow on from the state: entries were trimmed, or a failover lost some.
   * To notice that, each page starts with the last entry that the state has, less its events.
   */
  private async replay(db: Database, state: LiveState, isOvertaken?: () => boolean): Promise<boolean> {
    for (;;) {
      const known = { seq: state.seq, at: state.at };
      const { rows } = await sql<
        Pick<JournalRow, "seq" | "at" | "revision" | "records">
      >`select seq, at, revision, case when seq > ${known.seq} then records end as records from live_journal where seq >= ${known.seq} order by seq limit ${sql.lit(PAGE_ROWS)}`.execute(
        db,
      );
      if (isOvertaken?.()) return true;
      if (known.seq > 0 && (rows[0]?.seq !== known.seq || rows[0].at !== known.at)) return false;
      for (const row of rows) {
        if (row.seq > state.seq + 1) return false;
        if (row.seq > state.seq) this.applyEntry(state, row);
      }
      if (rows.length < PAGE_ROWS) return true;
      await nextTurn();
      if (isOvertaken?.()) return true;
    }
  }

  private applyEntry(state: LiveState, row: Pick<JournalRow, "seq" | "at" | "revision" | "records">): void {
    const events = decodeRecords<LiveEvent>(row.records);
    const { trusted } = this;
    // If an event throws, the entry is half applied.
    this.trusted = false;
    for (const event of events) apply(state, event, row.at);
    this.trusted = trusted;
    state.seq = row.seq;
    state.outbox.seal(row.seq, row.at, row.revision);
    this.charactersSinceSnapshot += row.records.length;
    if (state === this.state) this.onReplay(events);
  }
}

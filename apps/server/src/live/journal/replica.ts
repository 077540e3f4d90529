import { setImmediate as nextTurn } from "node:timers/promises";
import { sql } from "kysely";
import type { Database } from "../../store/store.ts";
import { apply } from "../state/apply.ts";
import type { CommitGroup } from "../state/commit-group.ts";
import type { LiveEvent } from "../state/events.ts";
import { LiveState } from "../state/live-state.ts";
import { decodeEvents, encodeEvents } from "./records.ts";
import { loadSnapshot } from "./snapshots.ts";
import type { JournalRow } from "./tables.ts";

const PAGE_ROWS = 200;
/** A snapshot pays once replaying would read this much more than the snapshot itself. */
const SLACK_CHARACTERS = 32_000_000;
const CHARACTERS_PER_ADMISSION = 3000;
const PROBE_CHARACTERS = 65_536;

/** How far a state had read the journal. */
interface Position {
  state: LiveState;
  seq: number;
  at: number;
}

/** The rows that `pageQuery` gave for a position. */
interface Page {
  position: Position;
  rows: JournalRow[];
}

/** The entries after `seq`. They begin with that one itself, less its events, so that a break in the journal shows. */
export function pageQuery(seq: number): string {
  return `select seq, at, revision, case when seq > ${seq} then records end as records from live_journal where seq >= ${seq} order by seq limit ${PAGE_ROWS}`;
}

/** Appends an entry with no events and the size of a large one, which a full disk refuses. Call it under the lock. */
export async function appendProbe(db: Database): Promise<void> {
  const padding = encodeEvents([]).padEnd(PROBE_CHARACTERS);
  await sql`insert into live_journal (seq, at, revision, records) select seq + 1, at, revision, ${padding} from live_journal order by seq desc limit 1`.execute(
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

  get position(): Position {
    const { state } = this;
    return { state, seq: state.seq, at: state.at };
  }

  get wantsSnapshot(): boolean {
    return this.charactersSinceSnapshot > SLACK_CHARACTERS + CHARACTERS_PER_ADMISSION * this.state.engine.jobs.size;
  }

  /** Applies what other instances have committed, or finds that it cannot and stops being trusted. It needs no lock. */
  async follow(db: Database, first?: Page): Promise<void> {
    const { state } = this;
    // A group of this instance that begins meanwhile has caught up for itself.
    const isOvertaken = (): boolean => !this.trusted || this.state !== state;
    if (!isOvertaken() && !(await this.replay(db, state, isOvertaken, first)) && !isOvertaken()) this.trusted = false;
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

  /** Makes the group's events the next entry, which the caller must store under the lock. Nothing if it has none. */
  seal({ events, now: at, inForce: { revision } }: CommitGroup): JournalRow | undefined {
    if (events.length === 0) return undefined;
    const seq = ++this.state.seq;
    const records = encodeEvents(events);
    this.state.outbox.seal(seq, at, revision);
    this.charactersSinceSnapshot += records.length;
    return { seq, at, revision, records };
  }

  /** False if the journal does not follow on from the state: entries were trimmed, or a failover lost some. */
  private async replay(db: Database, state: LiveState, isOvertaken?: () => boolean, first?: Page): Promise<boolean> {
    for (let page = first?.position.state === state ? first : undefined; ; page = undefined) {
      const known = page?.position ?? { seq: state.seq, at: state.at };
      const { rows } = page ?? (await this.readPage(db, known.seq));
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

  private readPage(db: Database, seq: number): Promise<{ rows: JournalRow[] }> {
    return sql.raw<JournalRow>(pageQuery(seq)).execute(db);
  }

  private applyEntry(state: LiveState, row: JournalRow): void {
    const events = decodeEvents(row.records);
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

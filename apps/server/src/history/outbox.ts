import type { Activity, Entry } from "./activity.ts";

/**
 * What has happened since the history was last written. It is part of the live state, and is filled as events are
 * applied, so recovery from the journal fills it again and a failed commit takes its activities with it.
 */
export class Outbox {
  /** In order of `seq`. */
  readonly entries: Entry[] = [];
  private unsealed: Activity[] = [];

  add(activity: Activity): void {
    this.unsealed.push(activity);
  }

  /** Files what was added since the last call under the journal's entry that caused it. */
  seal(seq: number, at: number, revision: number): void {
    if (this.unsealed.length === 0) return;
    this.entries.push({ seq, at, revision, activities: this.unsealed });
    this.unsealed = [];
  }

  /** Lets go of the entries that the history has. */
  dropUpTo(seq: number): void {
    const firstKept = this.entries.findIndex((entry) => entry.seq > seq);
    this.entries.splice(0, firstKept < 0 ? this.entries.length : firstKept);
  }
}

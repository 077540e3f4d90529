import { DAY_MS } from "@usher/engine";
import { midnight, type WallTime } from "../../time/wall-time.ts";
import type { Zone } from "../../time/zone.ts";
import { JITTER } from "./log-clock.ts";

/** A date a little before the last one is a late line, and not one of next year. */
const LONGEST_STEP_BACK = 31 * DAY_MS;
const LONGEST_LEAP_GAP = 8;

/** Dates the lines of RLM's logs, which give a month and a day but no year. */
export class YearClock {
  zone: Zone;
  day: WallTime;
  #monthAndDay = 0;
  #instant = Number.NEGATIVE_INFINITY;

  /** The first line is of the first such date from about `day` on. */
  constructor(zone: Zone, day: WallTime) {
    this.zone = zone;
    this.day = day;
  }

  /** False for a date that no year has. */
  turnTo(month: number, day: number, year?: number): boolean {
    if (year === undefined && month * 100 + day === this.#monthAndDay) return true;
    const earliest = year === undefined ? this.day - LONGEST_STEP_BACK : Date.UTC(year, 0);
    const firstYear = new Date(earliest).getUTCFullYear();
    for (let tried = firstYear; tried <= (year ?? firstYear + LONGEST_LEAP_GAP); tried++) {
      const found = midnight(tried, month, day);
      if (found === undefined || found < earliest) continue;
      this.day = found;
      this.#monthAndDay = month * 100 + day;
      return true;
    }
    return false;
  }

  /** For a line that has no date at all: a time that goes far back is one of the next day. */
  passMidnight(time: number): void {
    if (this.zone.instant(this.day + time) >= this.#instant - DAY_MS / 2) return;
    this.day += DAY_MS;
    this.#monthAndDay = 0;
  }

  instant(time: number): number {
    this.#instant = this.zone.instant(this.day + time, this.#instant - JITTER);
    return this.#instant;
  }
}

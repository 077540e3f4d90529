import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";
import { midnight, monthNumber, type WallTime } from "../../time/wall-time.ts";
import type { Zone } from "../../time/zone.ts";

/** lmgrd and its daemons write to one file, so a line may be a little older than the one above it. */
export const JITTER = 2 * MINUTE_MS;
/** Clocks are put back by an hour, and before this time of night. */
const END_OF_NIGHT = 4 * HOUR_MS;

const NUMERIC_DATE = /^(?:TIMESTAMP +|FLEX.* started on .*\()(\d\d?)\/(\d\d?)\/(\d{4})\b/i;
const NAMED_DATE = /(?:Date and Time|Start-Date|SLOG@\) Time): \w{3} (\w{3}) +(\d\d?) (\d{4})\b/;

/** The day that a debug log's message states, if it does. FlexLM writes the month first in every locale. */
export function statedDay(message: string): WallTime | undefined {
  const numeric = NUMERIC_DATE.exec(message);
  if (numeric) return midnight(Number(numeric[3]), Number(numeric[1]), Number(numeric[2]));
  const named = NAMED_DATE.exec(message);
  return named ? midnight(Number(named[3]), monthNumber(named[1] ?? ""), Number(named[2])) : undefined;
}

/** Dates the lines of a debug log, which carry only a time of day. */
export class LogClock {
  readonly #zone: Zone;
  #time = 0;
  #instant = Number.NEGATIVE_INFINITY;
  day: WallTime;
  /** Whether the latest line is older than the one before, in a way that the zone does not explain. */
  wentBack = false;

  constructor(zone: Zone, day: WallTime) {
    this.#zone = zone;
    this.day = day;
  }

  /** Moves on to the next line, and gives its instant. */
  advance(time: number, stated: WallTime | undefined, offset?: number): number {
    const earliest = this.#instant - JITTER;
    if (stated !== undefined) this.day = stated;
    else if (this.#isNextDay(time, earliest)) this.day += DAY_MS;
    this.#time = time;
    this.#instant = offset === undefined ? this.#zone.instant(this.day + time, earliest) : this.day + time - offset;
    this.wentBack = this.#instant < earliest;
    return this.#instant;
  }

  #isNextDay(time: number, earliest: number): boolean {
    const back = this.#time - time;
    if (back <= JITTER) return false;
    if (back > HOUR_MS) return true;
    return this.#time >= END_OF_NIGHT && this.#zone.instant(this.day + time, earliest) < earliest;
  }
}

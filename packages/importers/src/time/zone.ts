import { tzOffset } from "@date-fns/tz";
import { DAY_MS, MINUTE_MS } from "@usher/engine";
import type { WallTime } from "./wall-time.ts";

/** Clocks change only on a quarter of an hour. */
const QUARTER_HOUR = 15 * MINUTE_MS;

/** Turns wall times into instants, asking the zone database about each moment only once. */
export class Zone {
  readonly name: string;
  readonly #offsets = new Map<number, number>();
  /** The day that was last asked about, and the offsets on either side of it. */
  #day = Number.NaN;
  #before = 0;
  #after = 0;

  constructor(name: string) {
    this.name = name;
  }

  /** In the hour that autumn repeats, the first reading, unless that lies before `notBefore`. */
  instant(wall: WallTime, notBefore = Number.NEGATIVE_INFINITY): number {
    const day = Math.floor(wall / DAY_MS);
    if (day !== this.#day)
      [this.#day, this.#before, this.#after] = [
        day,
        this.offsetAt((day - 1) * DAY_MS),
        this.offsetAt((day + 2) * DAY_MS),
      ];
    const before = this.#before;
    const after = this.#after;
    if (before === after) return wall - before;
    const first = wall - before;
    const second = wall - after;
    if (this.offsetAt(second) !== after) return first;
    return this.offsetAt(first) === before && first >= notBefore ? first : second;
  }

  /** The midnight that began the day on which the instant falls here. */
  dayAt(instant: number): WallTime {
    return Math.floor((instant + this.offsetAt(instant)) / DAY_MS) * DAY_MS;
  }

  offsetAt(instant: number): number {
    const quarter = Math.floor(instant / QUARTER_HOUR);
    let offset = this.#offsets.get(quarter);
    if (offset === undefined) {
      offset = Math.round(tzOffset(this.name, new Date(quarter * QUARTER_HOUR)) * MINUTE_MS);
      this.#offsets.set(quarter, offset);
    }
    return offset;
  }
}

import { tzOffset } from "@date-fns/tz";
import { DAY, MINUTE, type WallTime } from "./wall-time.ts";

/** Turns wall times into instants, asking the zone database about each day only once. */
export class Zone {
  readonly name: string;
  readonly #offsetAtMidnight = new Map<number, number>();

  constructor(name: string) {
    this.name = name;
  }

  /** In the hour that autumn repeats, the first reading, unless that lies before `notBefore`. */
  instant(wall: WallTime, notBefore = Number.NEGATIVE_INFINITY): number {
    const day = Math.floor(wall / DAY);
    const before = this.#offsetOnDay(day - 1);
    const after = this.#offsetOnDay(day + 2);
    if (before === after) return wall - before;
    const first = wall - before;
    const second = wall - after;
    if (this.offsetAt(second) !== after) return first;
    return this.offsetAt(first) === before && first >= notBefore ? first : second;
  }

  /** The midnight that began the day on which the instant falls here. */
  dayAt(instant: number): WallTime {
    return Math.floor((instant + this.offsetAt(instant)) / DAY) * DAY;
  }

  #offsetOnDay(day: number): number {
    let offset = this.#offsetAtMidnight.get(day);
    if (offset === undefined) {
      offset = this.offsetAt(day * DAY);
      this.#offsetAtMidnight.set(day, offset);
    }
    return offset;
  }

  offsetAt(instant: number): number {
    return Math.round(tzOffset(this.name, new Date(instant)) * MINUTE);
  }
}

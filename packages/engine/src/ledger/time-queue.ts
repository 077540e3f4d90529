const COMPACT_AFTER = 1_024;

/** Instants in rising order, dropped from the front in constant time. */
export class TimeQueue {
  private head = 0;

  constructor(private times: number[] = []) {}

  get size(): number {
    return this.times.length - this.head;
  }

  /** The `n`th latest instant, from 1. */
  latest(n = 1): number | undefined {
    return n <= this.size ? this.times[this.times.length - n] : undefined;
  }

  /** A clock that stepped back must not break the order. */
  push(time: number): void {
    this.times.push(Math.max(time, this.latest() ?? time));
  }

  remove(time: number): void {
    const index = this.times.lastIndexOf(time);
    if (index >= this.head) this.times.splice(index, 1);
  }

  /** Drops every instant up to and including `time`, handing each to `into` if given. */
  dropThrough(time: number, into?: TimeQueue): void {
    while (this.head < this.times.length && (this.times[this.head] as number) <= time) {
      into?.push(this.times[this.head] as number);
      this.head++;
    }
    if (this.head > COMPACT_AFTER && this.head > this.size) {
      this.times = this.toArray();
      this.head = 0;
    }
  }

  toArray(): number[] {
    return this.times.slice(this.head);
  }
}

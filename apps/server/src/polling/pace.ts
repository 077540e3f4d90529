/** The time between polls of a server whose seats jobs wait for. */
const WANTED_GAP_MS = 2_000;
/** Polls take at most one part in this many of a server's time. */
const TIME_SHARE = 10;

/** When one server is polled next. Times are of a clock that never goes back. */
export class Pace {
  readonly #intervalMs: number;
  #polledAt = Number.NEGATIVE_INFINITY;
  #triedAt = Number.NEGATIVE_INFINITY;
  #leastGapMs = 0;

  constructor(intervalMs: number) {
    this.#intervalMs = intervalMs;
  }

  get usualGapMs(): number {
    return Math.max(this.#intervalMs, this.#leastGapMs);
  }

  /**
   * If a poll is due, how long ago any instance's last one must have been. The first is always wanted, since the
   * counts from before a restart may be about to go stale.
   */
  due(now: number, isWanted: () => boolean): number | undefined {
    const shortestMs = Math.max(Math.min(WANTED_GAP_MS, this.#intervalMs), this.#leastGapMs);
    // Whoever loses the claim looks again sooner, to take over from an instance that has gone.
    const hasPassed = (gapMs: number): boolean => now >= this.#polledAt + gapMs && now >= this.#triedAt + gapMs / 4;
    if (!hasPassed(shortestMs)) return undefined;
    if (this.#polledAt === Number.NEGATIVE_INFINITY || isWanted()) return shortestMs;
    return hasPassed(this.usualGapMs) ? this.usualGapMs : undefined;
  }

  tried(now: number): void {
    this.#triedAt = now;
  }

  polled(began: number, ended: number): void {
    this.#polledAt = began;
    this.#leastGapMs = Math.ceil((ended - began) * TIME_SHARE);
  }
}

import type { Throttle } from "../model/decision.ts";
import { TimeQueue } from "./time-queue.ts";

export const WINDOW_MS = 1_000;

/** `atMs` is when the job starts, or when it is told that it was deferred. */
export type Offer =
  { outcome: "Start"; atMs: number } | { outcome: "ThrottleDeferred"; atMs: number; retryAfterSeconds: number };

/** A pool's recent and booked starts. They are kept apart because an unthrottled start overtakes booked ones. */
export class StartSlots {
  constructor(
    readonly made = new TimeQueue(),
    readonly booked = new TimeQueue(),
  ) {}

  /** What a dispatch at `now` would get. Books nothing. */
  offer(throttle: Throttle | undefined, now: number): Offer {
    if (throttle === undefined) return { outcome: "Start", atMs: now };
    this.advance(now);
    const { maxPerSecond, maxHoldSeconds } = throttle;
    const mustLeaveWindow = this.booked.latest(maxPerSecond) ?? this.made.latest(maxPerSecond - this.booked.size);
    const slot = Math.max(this.booked.latest() ?? now, (mustLeaveWindow ?? -Infinity) + WINDOW_MS);
    const holdEnd = now + Math.round(maxHoldSeconds * 1_000);
    if (slot <= holdEnd) return { outcome: "Start", atMs: slot };
    return { outcome: "ThrottleDeferred", atMs: holdEnd, retryAfterSeconds: Math.ceil((slot - holdEnd) / 1_000) };
  }

  book(atMs: number, now: number): void {
    this.advance(now);
    (atMs > now ? this.booked : this.made).push(atMs);
  }

  /** Frees a slot whose job will not start after all. */
  cancel(atMs: number): void {
    this.booked.remove(atMs);
  }

  advance(now: number): void {
    this.booked.dropThrough(now, this.made);
    this.made.dropThrough(now - WINDOW_MS);
  }
}

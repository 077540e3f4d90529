import type { LiveEvent } from "./state/events.ts";

/** The callers of this instance that are on the line until their job leaves the queue, with seats or without. */
export class Waiters {
  private readonly byJob = new Map<string | number, Set<AbortController>>();

  get isEmpty(): boolean {
    return this.byJob.size === 0;
  }

  static endsWait(event: LiveEvent): event is Extract<LiveEvent, { type: "called" | "left" }> {
    return event.type === "called" || event.type === "left";
  }

  /** Runs `wait` with a signal that aborts when the job leaves the queue. */
  async watch(id: string, wait: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    const waiter = new AbortController();
    const waiters = this.byJob.get(id) ?? new Set();
    this.byJob.set(id, waiters.add(waiter));
    await wait(waiter.signal);
    waiters.delete(waiter);
    if (waiters.size === 0) this.byJob.delete(id);
  }

  /** Without events, nothing is known of what has changed, and all are woken. */
  wake(events?: readonly LiveEvent[]): void {
    if (this.isEmpty) return;
    const ids = events?.filter(Waiters.endsWait).map(({ id }) => id) ?? [...this.byJob.keys()];
    for (const id of ids) for (const waiter of this.byJob.get(id) ?? []) waiter.abort();
  }
}

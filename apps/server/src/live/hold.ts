import type { ApiContext } from "../http/context.ts";

/** Waits, and says whether it did so to the end: any of the signals cuts it short. */
export function holdFor(ms: number, signals: AbortSignal[]): Promise<boolean> {
  if (signals.some(({ aborted }) => aborted)) return Promise.resolve(false);
  // Not AbortSignal.any, which in Node 20 leaves an entry on a long-lived signal for every call.
  return new Promise((resolve) => {
    const end = (completed: boolean): void => {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener("abort", abort);
      resolve(completed);
    };
    const abort = (): void => end(false);
    const timer = setTimeout(end, ms, true);
    for (const signal of signals) signal.addEventListener("abort", abort);
  });
}

/** Aborts when the caller disconnects. */
export function hangUpSignal(c: ApiContext): AbortSignal {
  const left = new AbortController();
  if (c.env.outgoing.destroyed) left.abort();
  else c.env.outgoing.once("close", () => left.abort());
  return left.signal;
}

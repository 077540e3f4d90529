/** Callers share one run of `work`, but never one that began before they asked, which could have missed their news. */
export function sharedCall<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;
  return () => {
    if (next) return next;
    next = running.then(() => {
      next = undefined;
      return work();
    });
    running = next.catch(() => {});
    return next;
  };
}

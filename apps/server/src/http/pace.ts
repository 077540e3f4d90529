import { setImmediate } from "node:timers/promises";

/** An admission takes a few turns of the event loop, and several paced jobs may run at once. */
const SLICE_MS = 2;

/** Yields the items, and lets the event loop run whenever the work done on them has held it for a while. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let sliceStart = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await setImmediate();
    sliceStart = performance.now();
  }
}

export function* batches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}

/** Runs a job that yields between its steps, and gives its result. */
export async function runPaced<Result>(job: Generator<unknown, Result>): Promise<Result> {
  let result: Result | undefined;
  function* steps(): Generator<unknown> {
    result = yield* job;
  }
  for await (const _ of paced(steps()));
  return result as Result;
}

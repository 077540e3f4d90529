const LINES_PER_STEP = 250;

/** Visits the items, and yields now and then so that admissions go on. */
export function* inSteps<Item>(items: Iterable<Item>, visit: (item: Item) => void): Generator<void> {
  let visited = 0;
  for (const item of items) {
    visit(item);
    if (++visited % LINES_PER_STEP === 0) yield;
  }
}

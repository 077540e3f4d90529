/** A place in a line: the larger priority first, then the earlier time, then the smaller serial number. */
export interface Place {
  readonly priority: number;
  readonly at: number;
  readonly serial: number;
}

export const FRONT: Place = { priority: Infinity, at: -Infinity, serial: -1 };

export function isAhead(a: Place, b: Place): boolean {
  if (a.priority !== b.priority) return a.priority > b.priority;
  return a.at === b.at ? a.serial < b.serial : a.at < b.at;
}

/** For an item that takes its place from another. Remove it from its lists first. */
export function copyPlace({ priority, at, serial }: Place, to: { -readonly [Key in keyof Place]: number }): void {
  to.priority = priority;
  to.at = at;
  to.serial = serial;
}

const CHUNK = 128;

/** How many of the items are ahead of `place` or at it. */
function countThrough(items: readonly Place[], place: Place): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isAhead(place, items[middle] as Place)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Items in order of place, kept in short chunks so that no change moves more than one.
 * Joining at the back and leaving from the front, as most do, take no search. An item's place must not change while it is listed.
 */
export class OrderedList<Item extends Place> {
  /** Only a lone chunk is ever empty. */
  private readonly chunks: Item[][] = [[]];
  /** By chunk, in a list with weights: none of its items weighs less. */
  private readonly lightest: number[] = [Infinity];
  size = 0;
  first: Item | undefined = undefined;

  /** `weigh` gives what `firstBelow` compares. An item's weight must not change while it is listed. */
  constructor(private readonly weigh?: (item: Item) => number) {}

  add(item: Item): void {
    const { chunks, lightest } = this;
    let index = chunks.length - 1;
    let chunk = chunks[index] as Item[];
    if (this.size++ === 0 || !isAhead(item, chunk[chunk.length - 1] as Item)) chunk.push(item);
    else {
      index = this.chunkFor(item);
      chunk = chunks[index] as Item[];
      let slot = chunk.length;
      for (const wanted = countThrough(chunk, item); slot > wanted; slot--) chunk[slot] = chunk[slot - 1] as Item;
      chunk[slot] = item;
    }
    if (index === 0) this.first = chunk[0];
    if (this.weigh !== undefined) lightest[index] = Math.min(lightest[index] as number, this.weigh(item));
    if (chunk.length <= CHUNK) return;
    chunks.splice(index + 1, 0, chunk.splice(CHUNK / 2));
    lightest.splice(index, 0, lightest[index] as number);
  }

  /** The item must be listed. */
  remove(item: Item): void {
    const index = item === this.first ? 0 : this.chunkFor(item);
    const chunk = this.chunks[index] as Item[];
    if (chunk[chunk.length - 1] === item) chunk.pop();
    else if (chunk[0] === item) chunk.shift();
    else chunk.splice(countThrough(chunk, item) - 1, 1);
    if (--this.size > 0 && chunk.length === 0) {
      this.chunks.splice(index, 1);
      this.lightest.splice(index, 1);
    }
    if (item === this.first) this.first = this.size === 0 ? undefined : (this.chunks[0] as Item[])[0];
  }

  /** The first item behind `place` that weighs less than `bound`. It passes over whole chunks. */
  firstBelow(place: Place, bound: number): Item | undefined {
    const { chunks, lightest } = this;
    const weigh = this.weigh as (item: Item) => number;
    const start = this.chunkFor(place);
    for (let index = start; index < chunks.length; index++) {
      if ((lightest[index] as number) >= bound) continue;
      const chunk = chunks[index] as Item[];
      const from = index > start || place === FRONT ? 0 : countThrough(chunk, place);
      let least = Infinity;
      for (let slot = from; slot < chunk.length; slot++) {
        const weight = weigh(chunk[slot] as Item);
        if (weight < bound) return chunk[slot];
        least = Math.min(least, weight);
      }
      if (from === 0) lightest[index] = least;
    }
    return undefined;
  }

  /** The first item behind `place` that passes the test, if there is one. */
  after(place: Place, test?: (item: Item) => boolean): Item | undefined {
    const { chunks } = this;
    let index = this.chunkFor(place);
    let slot = place === FRONT ? 0 : countThrough(chunks[index] as Item[], place);
    for (; index < chunks.length; index++, slot = 0) {
      const chunk = chunks[index] as Item[];
      for (; slot < chunk.length; slot++) if (test === undefined || test(chunk[slot] as Item)) return chunk[slot];
    }
    return undefined;
  }

  /** How many items are ahead of `place` or at it. */
  countThrough(place: Place): number {
    const index = this.chunkFor(place);
    let count = countThrough(this.chunks[index] as Item[], place);
    for (let before = 0; before < index; before++) count += (this.chunks[before] as Item[]).length;
    return count;
  }

  toArray(): Item[] {
    return this.chunks.length === 1 ? (this.chunks[0] as Item[]).slice() : this.chunks.flat();
  }

  /** The last chunk that starts ahead of `place` or at it, or else the first. */
  private chunkFor(place: Place): number {
    let low = 0;
    let high = this.chunks.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (isAhead(place, (this.chunks[middle] as Item[])[0] as Item)) high = middle - 1;
      else low = middle;
    }
    return low;
  }
}

/** What happens within one instant, in this order. The queue moves before `due`, and new jobs come last. */
export const Phase = { release: 0, giveUp: 1, event: 2, amendment: 3, due: 4 } as const;
export type Phase = (typeof Phase)[keyof typeof Phase];

const INDEX_BITS = 24;
const INDEX_MASK = 2 ** INDEX_BITS - 1;

/**
 * The steps still to come, by time, then phase, then input position.
 * A binary heap over two arrays of numbers, so that a million steps allocate no objects.
 */
export class Agenda {
  readonly #times: number[] = [];
  readonly #ranks: number[] = [];

  /** Infinity when nothing is left. */
  get nextTime(): number {
    return this.#times[0] ?? Number.POSITIVE_INFINITY;
  }

  get nextPhase(): Phase {
    return ((this.#ranks[0] as number) >> INDEX_BITS) as Phase;
  }

  get nextIndex(): number {
    return (this.#ranks[0] as number) & INDEX_MASK;
  }

  add(time: number, phase: Phase, index: number): void {
    const rank = (phase << INDEX_BITS) | index;
    let slot = this.#times.length;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (this.#precedes(parent, time, rank)) break;
      this.#move(parent, slot);
      slot = parent;
    }
    this.#times[slot] = time;
    this.#ranks[slot] = rank;
  }

  /** Removes the next step and returns its input position. */
  take(): number {
    const index = this.nextIndex;
    const time = this.#times.pop() as number;
    const rank = this.#ranks.pop() as number;
    const size = this.#times.length;
    if (size === 0) return index;

    let slot = 0;
    for (let child = 1; child < size; child = slot * 2 + 1) {
      const sibling = child + 1;
      if (sibling < size && this.#precedes(sibling, this.#times[child] as number, this.#ranks[child] as number)) {
        child = sibling;
      }
      if (!this.#precedes(child, time, rank)) break;
      this.#move(child, slot);
      slot = child;
    }
    this.#times[slot] = time;
    this.#ranks[slot] = rank;
    return index;
  }

  #precedes(slot: number, time: number, rank: number): boolean {
    const own = this.#times[slot] as number;
    return own < time || (own === time && (this.#ranks[slot] as number) < rank);
  }

  #move(from: number, to: number): void {
    this.#times[to] = this.#times[from] as number;
    this.#ranks[to] = this.#ranks[from] as number;
  }
}

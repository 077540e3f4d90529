/** Finds the records that a file shares with those before it. What one file has twice happened twice. */
export class Overlaps {
  readonly #earlier = new Map<string, number>();
  readonly #current = new Map<string, number>();

  nextFile(): void {
    for (const [record, count] of this.#current) {
      this.#earlier.set(record, Math.max(count, this.#earlier.get(record) ?? 0));
    }
    this.#current.clear();
  }

  isRepeat(record: string): boolean {
    const count = (this.#current.get(record) ?? 0) + 1;
    this.#current.set(record, count);
    return count <= (this.#earlier.get(record) ?? 0);
  }
}

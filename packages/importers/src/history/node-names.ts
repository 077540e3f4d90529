/** A short list can stand for any number of names. */
const MOST_NAMES = 2_000_000;

/** The numbers in `01-03,7`, as wide as the first of their range. */
function* numbersIn(ranges: string): Generator<string> {
  for (const range of ranges.split(",")) {
    const [first = "", last = first] = range.split("-");
    for (let number = Number(first); number <= Math.max(Number(first), Number(last)); number++)
      yield String(number).padStart(first.length, "0");
  }
}

function* namesIn(pattern: string): Generator<string> {
  const [, before, ranges, after] = /^([^[]*)\[(\d{1,9}(?:[,-]\d{1,9})*)\](.*)$/.exec(pattern) ?? [];
  if (ranges === undefined) yield pattern;
  else for (const number of numbersIn(ranges)) yield* namesIn(`${before}${number}${after}`);
}

/** The nodes that jobs ran on, as their scheduler names them. */
export class NodeNames {
  readonly names = new Set<string>();
  readonly #lists = new Set<string>();
  #left = MOST_NAMES;

  /** A name, or a Slurm host list such as `n[01-03,7],gpu1`. */
  add(list: string): void {
    if (this.#lists.has(list)) return;
    this.#lists.add(list);
    for (const [pattern] of list.matchAll(/(?:[^,[\s]|\[[^[\]]*\]){1,255}/g)) {
      for (const name of namesIn(pattern)) {
        if (this.#left-- <= 0) return;
        this.names.add(name);
      }
    }
  }
}

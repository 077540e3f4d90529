import type { Domain } from "./domain.ts";

type Edge = number | bigint;

/** Half-open ranges on a line of numbers or addresses, kept as the rising points at which membership flips. */
export class Ranges implements Domain<Edge> {
  private constructor(readonly edges: readonly Edge[]) {}

  /** The spans must rise and not overlap. */
  static of(...spans: (readonly [from: Edge, until: Edge])[]): Ranges {
    const edges: Edge[] = [];
    for (const [from, until] of spans) {
      if (from >= until) continue;
      if (edges.at(-1) === from) edges.pop();
      else edges.push(from);
      if (until !== Infinity) edges.push(until);
    }
    return new Ranges(edges);
  }

  static ofWholeNumbers(values: Iterable<number>): Ranges {
    return Ranges.of(...[...new Set(values)].sort((a, b) => a - b).map((value) => [value, value + 1] as const));
  }

  complement(): Ranges {
    return new Ranges(this.edges[0] === -Infinity ? this.edges.slice(1) : [-Infinity, ...this.edges]);
  }

  has(value: Edge): boolean {
    let passed = 0;
    while (passed < this.edges.length && (this.edges[passed] as Edge) <= value) passed++;
    return passed % 2 === 1;
  }

  /** The least member that is not below `value`, or Infinity. */
  firstFrom(value: Edge): Edge {
    return this.has(value) ? value : (this.edges.find((edge) => edge > value) ?? Infinity);
  }

  intersect(other: Ranges): Ranges {
    const edges: Edge[] = [];
    let mine = 0;
    let theirs = 0;
    while (mine < this.edges.length || theirs < other.edges.length) {
      const a = this.edges[mine] ?? Infinity;
      const b = other.edges[theirs] ?? Infinity;
      const mineIsFirst = a <= b;
      if (mineIsFirst) mine++;
      if (b <= a) theirs++;
      const inside = mine % 2 === 1 && theirs % 2 === 1;
      if (inside !== (edges.length % 2 === 1)) edges.push(mineIsFirst ? a : b);
    }
    return new Ranges(edges);
  }

  meets(other: Ranges): boolean {
    for (let mine = 0, theirs = 0; mine < this.edges.length && theirs < other.edges.length; ) {
      if ((this.edges[mine + 1] ?? Infinity) <= (other.edges[theirs] as Edge)) mine += 2;
      else if ((other.edges[theirs + 1] ?? Infinity) <= (this.edges[mine] as Edge)) theirs += 2;
      else return true;
    }
    return false;
  }

  isEmpty(): boolean {
    return this.edges.length === 0;
  }

  example(): Edge | undefined {
    return this.edges[0];
  }

  /** For a line of numbers. */
  spans(): [from: number, until: number][] {
    const edges = this.edges as number[];
    return edges.flatMap((from, index) => (index % 2 === 0 ? [[from, edges[index + 1] ?? Infinity]] : []));
  }
}

/** The next floating-point number up, so that "greater than" is a closed end too. Such facts are never negative. */
export function justAbove(value: number): number {
  if (value < 0) return value;
  const bits = new BigInt64Array(Float64Array.of(Math.abs(value)).buffer);
  return new Float64Array(bits.map((word) => word + 1n).buffer)[0] as number;
}

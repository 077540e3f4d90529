/** Width is ignored as well as case, since a Japanese keyboard may type `ＭＡＴＬＡＢ`. */
function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

export interface Matches<Item> {
  /** The best first. */
  items: Item[];
  /** Whether others match too. */
  more: boolean;
}

/** The few best matches of any number of names, with no sorting: the name as typed, whole names, starts, parts, then other texts. */
export class Shortlist<Item> {
  private readonly ranks = Array.from({ length: 5 }, () => new Map<string, Item>());
  private readonly wanted: string;

  constructor(
    private readonly search: string,
    private readonly size: number,
  ) {
    this.wanted = fold(search);
  }

  /** A `key` is listed once, however often it is offered. */
  offer(item: Item, name: string, otherText = "", key = name): void {
    const rank = this.ranks[this.rankOf(name, otherText)];
    if (rank !== undefined && rank.size <= this.size) rank.set(key, item);
  }

  matches(): Matches<Item> {
    const items = [...new Map(this.ranks.flatMap((rank) => [...rank])).values()];
    return { items: items.slice(0, this.size), more: items.length > this.size };
  }

  private rankOf(name: string, otherText: string): number {
    if (name === this.search) return 0;
    const folded = fold(name);
    const at = folded.indexOf(this.wanted);
    if (at === 0) return folded.length === this.wanted.length ? 1 : 2;
    if (at > 0) return 3;
    return otherText !== "" && fold(otherText).includes(this.wanted) ? 4 : -1;
  }
}

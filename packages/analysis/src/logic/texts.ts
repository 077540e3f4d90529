import { foldCase, matchesFolded } from "@usher/engine";
import type { Domain } from "./domain.ts";
import { type Pattern, type PatternSearch, searchPatterns } from "./pattern-search.ts";

const MAX_RETRIES = 4;
const NOT_BLANK: Pattern = { text: "?*", negated: false };

/** Either a few listed texts, or all the texts that fit some patterns and are not barred. */
export class Texts implements Domain<string> {
  private search: PatternSearch | undefined;

  private constructor(
    readonly only: ReadonlySet<string> | undefined,
    private readonly barred: readonly ReadonlySet<string>[] = [],
    private readonly patterns: readonly Pattern[] = [],
  ) {}

  static oneOf(values: Iterable<string>): Texts {
    return new Texts(new Set(values));
  }

  static noneOf(values: Iterable<string>): Texts {
    return new Texts(undefined, [new Set(values)]);
  }

  static matching(pattern: string, negated: boolean): Texts {
    return new Texts(undefined, [], [{ text: foldCase(pattern), negated }]);
  }

  has(value: string): boolean {
    if (this.only !== undefined) return this.only.has(value);
    return !this.bars(value) && this.patterns.every(({ text, negated }) => matchesFolded(text, value) !== negated);
  }

  intersect(other: Texts): Texts {
    if (other.size() < this.size()) return other.intersect(this);
    if (this.only === undefined)
      return new Texts(undefined, [...this.barred, ...other.barred], [...this.patterns, ...other.patterns]);
    const kept = [...this.only].filter((value) => other.has(value));
    return kept.length === this.only.size ? this : Texts.oneOf(kept);
  }

  meets(other: Texts): boolean {
    if (other.size() < this.size()) return other.meets(this);
    // Barring a few texts cannot use up a set that is without end.
    if (this.only === undefined && this.patterns.length + other.patterns.length === 0) return true;
    if (this.only === undefined) return !this.intersect(other).isEmpty();
    for (const value of this.only) if (other.has(value)) return true;
    return false;
  }

  isEmpty(): boolean {
    if (this.only !== undefined) return this.only.size === 0;
    if (this.patterns.length === 0 || this.guess() !== undefined) return false;
    return this.startsClash() || this.searched() === "none";
  }

  example(): string | undefined {
    return this.only === undefined ? (this.guess() ?? this.searchedExample()) : this.only.values().next().value;
  }

  private size(): number {
    return this.only?.size ?? Infinity;
  }

  private guess(): string | undefined {
    const wanted = this.patterns.filter(({ negated }) => !negated).map(({ text }) => text.replace(/[*?]/g, "1"));
    return (wanted.length > 0 ? wanted : ["", "other", "another"]).find((guess) => this.has(guess));
  }

  /** The usual way for patterns to clash, which is far cheaper to see than to search for. */
  private startsClash(): boolean {
    const starts = this.patterns.flatMap(({ text, negated }) => (negated ? [] : (text.split(/[*?]/)[0] as string)));
    const longest = starts.reduce((a, b) => (b.length > a.length ? b : a), "");
    return starts.some((start) => !longest.startsWith(start));
  }

  private bars(value: string): boolean {
    return this.barred.some((values) => values.has(value));
  }

  private wantedPatterns(): readonly Pattern[] {
    return this.bars("") ? [...this.patterns, NOT_BLANK] : this.patterns;
  }

  private searched(): PatternSearch {
    this.search ??= searchPatterns(this.wantedPatterns());
    return this.search;
  }

  /** The search ignores case and so cannot know what is barred: look again past each barred answer. */
  private searchedExample(): string | undefined {
    const avoided: Pattern[] = [];
    let found = this.searched();
    while (typeof found === "object" && avoided.length < MAX_RETRIES) {
      const { text } = found;
      const spellings = [text, text.toUpperCase(), text.charAt(0).toUpperCase() + text.slice(1)];
      const spelling = spellings.find((candidate) => this.has(candidate));
      if (spelling !== undefined) return spelling;
      avoided.push({ text, negated: true });
      found = searchPatterns([...this.wantedPatterns(), ...avoided]);
    }
    return undefined;
  }
}

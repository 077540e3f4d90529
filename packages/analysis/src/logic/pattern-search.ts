export interface Pattern {
  /** Case-folded. */
  text: string;
  negated: boolean;
}

/** A text that fits, `none` where it is proven that no text does, or `gaveUp`. */
export type PatternSearch = { text: string } | "none" | "gaveUp";

const MAX_STEPS = 60_000;

/** A star may match nothing, so being before one is also being after it. */
function withSkippedStars(pattern: string[], places: number[]): number[] {
  const reached = new Set(places);
  for (const place of reached) if (pattern[place] === "*") reached.add(place + 1);
  return [...reached].sort((a, b) => a - b);
}

function advance(pattern: string[], places: number[], character: string): number[] {
  const next = places.flatMap((place) => {
    if (pattern[place] === "*") return place;
    return pattern[place] === "?" || pattern[place] === character ? place + 1 : [];
  });
  return withSkippedStars(pattern, next);
}

/** Runs all the patterns side by side over every text, shortest first, as one automaton. */
export function searchPatterns(patterns: readonly Pattern[]): PatternSearch {
  const spelt = patterns.map(({ text }) => Array.from(text));
  const literals = new Set(spelt.flat().filter((character) => character !== "*" && character !== "?"));
  // One character that no pattern names stands for all such characters. A star is never a literal.
  const stranger = [..."xyz0123456789*"].find((character) => !literals.has(character)) as string;
  const alphabet = [stranger, ...literals];
  const queue = [{ text: "", places: spelt.map((pattern) => withSkippedStars(pattern, [0])) }];
  const seen = new Set<string>();
  let steps = 0;
  for (const { text, places } of queue) {
    const accepts = (index: number): boolean => places[index]?.at(-1) === spelt[index]?.length;
    if (patterns.every(({ negated }, index) => accepts(index) !== negated)) return { text };
    for (const character of alphabet) {
      const next = spelt.map((pattern, index) => advance(pattern, places[index] as number[], character));
      steps += next.reduce((sum, reached) => sum + reached.length, patterns.length);
      if (steps > MAX_STEPS) return "gaveUp";
      const key = next.join(";");
      if (seen.has(key) || patterns.some(({ negated }, index) => !negated && next[index]?.length === 0)) continue;
      seen.add(key);
      queue.push({ text: text + character, places: next });
    }
  }
  return "none";
}

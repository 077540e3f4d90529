import { type ChangeObject, diffArrays } from "diff";

interface Piece {
  text: string;
  change?: "added" | "removed";
}

/** Diffing takes the square of this at worst. Past it, the two sides are shown whole. */
const MOST_EDITS = 500;
const CONTEXT_LINES = 3;

const words = new Intl.Segmenter("ja", { granularity: "word" });

export function runsBetween(
  before: string[],
  after: string[],
): Pick<ChangeObject<string[]>, "value" | "added" | "removed">[] {
  return (
    diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ]
  );
}

export function wordDiff(before: string, after: string): Piece[] {
  const split = (sentence: string): string[] => Array.from(words.segment(sentence), ({ segment }) => segment);
  return runsBetween(split(before), split(after)).map(({ value, added, removed }) => ({
    text: value.join(""),
    change: added ? "added" : removed ? "removed" : undefined,
  }));
}

/** Runs of lines, each signed as in a unified diff, with long unchanged runs folded. */
export function jsonDiff(before: unknown, after: unknown): Piece[] {
  const split = (document: unknown): string[] => JSON.stringify(document, null, 2)?.split("\n") ?? [];
  const signed = (sign: string, lines: string[]): string => lines.map((line) => `${sign} ${line}`).join("\n");
  return runsBetween(split(before), split(after))
    .filter(({ value }) => value.length > 0)
    .map(({ value, added, removed }): Piece => {
      if (added) return { text: signed("+", value), change: "added" };
      if (removed) return { text: signed("-", value), change: "removed" };
      const folded = value.length - 2 * CONTEXT_LINES;
      return { text: signed(" ", folded > 1 ? value.toSpliced(CONTEXT_LINES, folded, "⋮") : value) };
    });
}

import { answerAt, type Replayed, type Summary } from "@usher/simulator";

const RESULTS_IN_PIECE = 5000;

/** `{results, summary}` as JSON, a piece at a time, so that a million results are never all objects at once. */
export function* answerJson(replayed: Replayed, summary: Summary, isExplaining: boolean): Generator<string> {
  const count = replayed.results.outcome.length;
  yield '{"results":[';
  for (let first = 0; first < count; first += RESULTS_IN_PIECE) {
    const length = Math.min(RESULTS_IN_PIECE, count - first);
    const results = Array.from({ length }, (_, offset) => answerAt(replayed, first + offset, isExplaining));
    yield (first > 0 ? "," : "") + JSON.stringify(results).slice(1, -1);
  }
  yield `],"summary":${JSON.stringify(summary)}}`;
}

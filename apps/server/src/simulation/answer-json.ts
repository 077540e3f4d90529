import { answerAt, type Replayed } from "@usher/simulator";

const RESULTS_IN_PIECE = 5000;

/** `{results, ...members}` as JSON, a piece at a time, so that a million results are never all objects at once. */
export function* answerJson(replayed: Replayed, members: { summary: object }): Generator<string> {
  const count = replayed.results.outcome.length;
  yield '{"results":[';
  for (let first = 0; first < count; first += RESULTS_IN_PIECE) {
    const length = Math.min(RESULTS_IN_PIECE, count - first);
    const results = Array.from({ length }, (_, offset) => answerAt(replayed, first + offset));
    yield (first > 0 ? "," : "") + JSON.stringify(results).slice(1, -1);
  }
  yield `],${JSON.stringify(members).slice(1)}`;
}

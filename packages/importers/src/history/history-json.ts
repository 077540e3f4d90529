import type { ImportedHistory } from "./history.ts";

const REQUESTS_IN_A_PIECE = 500;

/** The history's JSON in small pieces. As one string, a million requests would take several times their own memory. */
export function* historyJson({ requests, ...rest }: ImportedHistory): Generator<string> {
  yield `${JSON.stringify(rest).slice(0, -1)},"requests":[`;
  for (let from = 0; from < requests.length; from += REQUESTS_IN_A_PIECE) {
    const piece = JSON.stringify(requests.slice(from, from + REQUESTS_IN_A_PIECE)).slice(1, -1);
    yield from === 0 ? piece : `,${piece}`;
  }
  yield "]}";
}

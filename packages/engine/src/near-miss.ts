import { distance } from "fastest-levenshtein";

/** The known name that `name` was probably meant to be; none if it is known already, or nothing is close. */
export function nearMiss(name: string, known: Iterable<string>): string | undefined {
  const folded = name.toLowerCase();
  let closest: string | undefined;
  let bound = (name.length < 3 ? 0 : name.length < 5 ? 1 : 2) + 1;
  for (const candidate of known) {
    if (candidate === name) return undefined;
    if (Math.abs(candidate.length - name.length) >= bound) continue;
    const edits = distance(folded, candidate.toLowerCase());
    if (edits < bound) {
      closest = candidate;
      // An exact match may still follow a match that differs only in case.
      bound = edits;
    }
  }
  return closest;
}

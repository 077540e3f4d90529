import { adoptMatches, type PortableMatches, portableMatches } from "@usher/simulator";
import { type Basis, waitingSetup } from "./basis.ts";

/** Called with the share of some work that is done, from 0 to 1. It may throw to stop the work. */
export type OnProgress = (share: number) => void;

/** Those who share out the parts of a search. Parts and results are plain data. */
export interface Crew<Part, Result> {
  /** The results in the order of the parts. `onResult` gets each as it comes. */
  map(parts: readonly Part[], onResult?: (result: Result, index: number) => void): Promise<Result[]>;
}

export interface SearchOptions {
  onProgress?: OnProgress;
  /** Finds helpers for a thread that answers parts with this function. Without it, the thread works alone. */
  hire?<Part, Result>(answer: (part: Part) => Result): Crew<Part, Result>;
}

export function alone<Part, Result>(answer: (part: Part) => Result): Crew<Part, Result> {
  return {
    map: async (parts, onResult) =>
      parts.map((part, index) => {
        const result = answer(part);
        onResult?.(result, index);
        return result;
      }),
  };
}

/** A question on its way to a helper, which need not match the rules again. */
export type Lent<Question> = Question & { matches: PortableMatches | undefined };

export function lend<Question extends { basis: Basis }>(question: Question): Lent<Question> {
  const { basis } = question;
  return {
    ...question,
    matches: portableMatches(basis.workload.table, waitingSetup(basis, basis.set).policy.compiled),
  };
}

export function borrow<Question extends { basis: Basis }>(lent: Lent<Question>): Question {
  const { basis, matches } = lent;
  adoptMatches(basis.workload.table, waitingSetup(basis, basis.set).policy.compiled, matches);
  return lent;
}

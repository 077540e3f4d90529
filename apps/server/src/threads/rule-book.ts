import type { Reservation, Rule } from "@usher/engine";
import type { RuleBook } from "@usher/simulator";

/** Each document as its own JSON, so that a worker can keep those that it has worked on already. */
export type RuleBookSupply = (revision: number) => Promise<{ rules: string[]; reservations: string[] }>;

const texts = new WeakMap<object, string>();

function textOf(document: object): string {
  const text = texts.get(document) ?? JSON.stringify(document);
  texts.set(document, text);
  return text;
}

/** The main thread's side. */
export function supplyRuleBook(policy: { at(revision: number): Promise<RuleBook | undefined> }): RuleBookSupply {
  return async (revision) => {
    const state = await policy.at(revision);
    if (state === undefined) throw new Error(`Revision ${revision} of the rules is gone.`);
    return { rules: state.rules.map(textOf), reservations: state.reservations.map(textOf) };
  };
}

/** The worker's side. Unchanged documents keep their identity, by which compiling and analysis cache their work. */
export function receiveRuleBook(supply: RuleBookSupply): (revision: number) => Promise<RuleBook> {
  let documents = new Map<string, Rule | Reservation>();
  let latest: { revision: number; book: RuleBook } | undefined;
  return async (revision) => {
    if (latest?.revision === revision) return latest.book;
    const { rules, reservations } = await supply(revision);
    const known = documents;
    documents = new Map([...rules, ...reservations].map((text) => [text, known.get(text) ?? JSON.parse(text)]));
    const book = {
      rules: rules.map((text) => documents.get(text) as Rule),
      reservations: reservations.map((text) => documents.get(text) as Reservation),
    };
    latest = { revision, book };
    return book;
  };
}

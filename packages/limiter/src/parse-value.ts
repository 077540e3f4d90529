import type { Words } from "./messages.ts";
import type { Span } from "./params-file.ts";
import { ATTRIBUTES, CATEGORIES, LARGEST_VALUE, type Limits, readValue, type StatedPolicy } from "./policy.ts";

export type Fault = { at: Span; message: string };
/** `places` has where each value stands, by "QUERY.max". */
export type ParsedValue = { stated: StatedPolicy; places: Map<string, Span>; faults: Fault[] };

/** Keeps a message short when the text that it quotes is not. */
export function excerpt({ text }: Span): string {
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}

const isWord = (token: Span | undefined): token is Span => token !== undefined && !"[]=".includes(token.text);

/** Reads `QUERY[max=50 nominal=15] OTHER[…]`. A wrong word is reported and passed; broken punctuation ends the reading. */
export function parseValue(value: Span, words: Words): ParsedValue {
  const tokens = Array.from(
    value.text.matchAll(/[[\]=]|[^\s[\]=]+/g),
    (match): Span => ({ text: match[0], start: value.start + match.index }),
  );
  const parsed: ParsedValue = { stated: {}, places: new Map(), faults: [] };
  let next = 0;

  function report(at: Span, message: string): false {
    parsed.faults.push({ at, message });
    return false;
  }

  function readAttribute(name: Span, category: string, limits: Partial<Limits>, seen: Set<string>): boolean {
    const attribute = ATTRIBUTES.find((known) => known === name.text.toLowerCase());
    if (attribute === undefined) report(name, words.unknownAttribute(excerpt(name)));
    else if (seen.has(attribute)) report(name, words.repeated(`${category} ${attribute}`));
    const equals = tokens[next++];
    if (equals?.text !== "=") return attribute !== undefined && report(name, words.expected("=", attribute));
    const given = isWord(tokens[next]) && tokens[next + 1]?.text !== "=" ? tokens[next++] : undefined;
    if (attribute === undefined) return true;
    seen.add(attribute);
    const number = given && readValue(given.text);
    if (given === undefined || number === undefined) {
      report(given ?? equals, words.badValue(attribute, given ? excerpt(given) : "", LARGEST_VALUE));
    } else {
      limits[attribute] = number;
      parsed.places.set(`${category}.${attribute}`, given);
    }
    return true;
  }

  function readCategory(name: Span): boolean {
    if (!isWord(name)) return report(name, words.unexpected(excerpt(name)));
    const category = CATEGORIES.find((known) => known === name.text.toUpperCase());
    const limits: Partial<Limits> = {};
    if (category === undefined) report(name, words.unknownCategory(excerpt(name)));
    else if (parsed.stated[category]) report(name, words.repeated(category));
    else parsed.stated[category] = limits;
    const bracket = tokens[next++];
    if (bracket?.text !== "[") return category !== undefined && report(name, words.expected("[", category));
    const label = category ?? excerpt(name);
    const seen = new Set<string>();
    for (;;) {
      const token = tokens[next++];
      if (token?.text === "]") return true;
      if (token === undefined || tokens[next]?.text === "[") return report(bracket, words.unclosedBracket(label));
      if (token.text === "=" || token.text === "[") return report(token, words.unexpected(token.text));
      if (!readAttribute(token, label, limits, seen)) return false;
    }
  }

  for (let name = tokens[next++]; name !== undefined && readCategory(name); ) name = tokens[next++];
  return parsed;
}

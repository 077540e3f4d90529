import {
  CANDIDATE,
  comparesOf,
  foldCase,
  isListReference,
  type Locale,
  matchesFolded,
  type NamedList,
  nearMiss,
  type Reservation,
  type Rule,
  targetsOf,
} from "@usher/engine";
import { type KnownNames, meantServer, type NamingFact } from "./known-names.ts";
import { messages } from "./messages.ts";
import type { Slip } from "./slip.ts";

export interface SlipContext extends KnownNames {
  lists?: readonly NamedList[];
  locale?: Locale;
}

interface Mention {
  of: NamingFact | "target";
  name: string;
  path: string;
  isPattern?: boolean;
  /** The named list that it stands in, if not in the document itself. */
  list?: string;
}

/** A pasted list of unknown names needs a few findings, not thousands. */
export const MOST_UNKNOWN_NAMES = 10;

function* mentionsIn(document: Rule | Reservation, { names, lists }: SlipContext): Generator<Mention> {
  for (const { compare, path } of comparesOf(document.when)) {
    const { fact, op, value } = compare;
    if (!Object.hasOwn(names, fact)) continue;
    const mention = { of: fact as NamingFact, path: `${path}.value`, isPattern: op === "matches" };
    if (isListReference(value)) {
      const { list } = value;
      for (const name of lists?.find(({ id }) => id === list)?.values ?? []) yield { ...mention, name, list };
    } else if (Array.isArray(value)) {
      for (const [index, name] of value.entries())
        yield { ...mention, name: `${name}`, path: `${path}.value.${index}` };
    } else yield { ...mention, name: value as string };
  }
  if (!("then" in document)) {
    for (const of of ["vendor", "feature"] as const) yield { of, name: document[of], path: of };
    return;
  }
  for (const [index, action] of document.then.entries()) {
    for (const { target, path } of targetsOf(action)) {
      if (target !== CANDIDATE) yield { of: "target", name: target, path: `then.${index}.${path}` };
    }
  }
}

function checkMention({ of, name, path, isPattern, list }: Mention, context: SlipContext): Slip | undefined {
  const known = of === "target" ? context.targets : context.names[of];
  if (!name || known.size === 0) return undefined;
  const isKnown = isPattern
    ? [...known].some((other) => matchesFolded(foldCase(name), other))
    : known.has(of === "target" ? name.toLowerCase() : name);
  if (isKnown) return undefined;

  const words = messages[context.locale ?? "en"];
  const isPoolName = of === "vendor" || of === "feature";
  const meant = isPattern ? undefined : (isPoolName ? nearMiss : meantServer)(name, known);
  const sentences = [
    isPoolName ? words.unknownName(of, name) : words.unknownServer(name),
    list && words.inList(list),
    meant && words.didYouMean(meant),
  ];
  return {
    code: isPoolName ? "UnknownName" : "UnknownTarget",
    path,
    message: sentences.filter(Boolean).join(""),
    correction: meant && !list ? { label: words.changeTo(meant), path, value: meant } : undefined,
  };
}

/** Vendors, features and servers that the inventory does not have. Blanks are passed over. */
export function unknownNames(document: Rule | Reservation, context: SlipContext): Slip[] {
  const slips: Slip[] = [];
  for (const mention of mentionsIn(document, context)) {
    const slip = checkMention(mention, context);
    if (slip && slips.push(slip) === MOST_UNKNOWN_NAMES) break;
  }
  return slips;
}

import { groupBy, type Locale, OPTIONS_MANAGERS, type OptionsManager, type PolicySet, type Pool } from "@usher/engine";
import { recognise, wrongKind } from "../files/recognise.ts";
import { normaliseText } from "../lines.ts";
import { messages } from "../messages.ts";
import { speller } from "../spellings.ts";
import { Made } from "./made.ts";
import { type Mark, readMarks } from "./marks.ts";
import { messages as optionsMessages } from "./messages.ts";
import { readOptionsFile, type Statement } from "./options-file.ts";
import { type Dialect, People } from "./people.ts";
import { Translation } from "./translate.ts";

/** Whose file it is, and the policy that it is read against. */
export interface OptionsSource {
  vendor: string;
  /** Told from the inventory, or else from the file, if left out. */
  manager?: OptionsManager;
  /** The policy as it is, which may hold an earlier import. */
  current: Omit<PolicySet, "checks">;
  locale?: Locale;
}

export interface OpenedFile {
  vendor: string;
  locale: Locale;
  manager: OptionsManager;
  /** The vendor's. */
  pools: Pool[];
  dialect: Omit<Dialect, "knowsProjects">;
  statements: Statement[];
  marks: Mark[];
}

function suitesIn(pools: readonly Pool[]): Map<string, string[]> {
  const draws = pools.flatMap(({ feature, draws = [] }) => draws.map((draw) => ({ feature, suite: draw.feature })));
  const bySuite = groupBy(draws, ({ suite }) => suite);
  return new Map(Array.from(bySuite, ([suite, all]) => [suite, all.map(({ feature }) => feature).sort()]));
}

/** Throws an `ImportError` for any other kind of file. */
export function openOptions(input: string, source: OptionsSource, { mayBeEmpty = false } = {}): OpenedFile {
  const { vendor, current, locale = "en" } = source;
  const text = normaliseText(input);
  const found = recognise(text);
  const isOther = found.kind ? found.kind !== "options" && found.kind !== "csv" : found.other !== undefined;
  const { statements, looksLikeRlm } = readOptionsFile(isOther ? "" : text);
  // To take the wrong file for an empty one would delete the earlier import.
  const isEmpty = (mayBeEmpty && text.trim() === "") || (!isOther && statements.length === 0 && text.includes("#"));
  if (!isEmpty && statements.every(({ kind }) => kind === "unreadable")) {
    throw wrongKind(
      "policy",
      found.kind === "options" ? { kind: undefined, other: undefined } : found,
      messages[locale],
    );
  }

  const pools = current.pools.filter((pool) => pool.vendor === vendor);
  const polled = pools.flatMap(({ servers }) => servers).find((server) => server.manager)?.manager;
  const manager =
    source.manager ?? OPTIONS_MANAGERS.find((each) => each === polled) ?? (looksLikeRlm ? "rlm" : "flexlm");
  const isRlm = manager === "rlm";
  const spell = isRlm ? speller(pools.map(({ feature }) => feature)) : String;
  const dialect = { isRlm, spell, suites: suitesIn(isRlm ? [] : pools) };
  return { vendor, locale, manager, pools, dialect, statements, marks: readMarks(text, statements) };
}

/** Usher's own INCLUDE lines make no rule, but they let their users through any other list that they add up with. */
function asWidening(own: ReadonlySet<Statement>): Statement[] {
  const groups = groupBy(
    [...own].filter((each) => each.kind === "group"),
    ({ name }) => name,
  );
  return [...own].flatMap((each): Statement[] => {
    if (each.kind !== "include") return [];
    const defined = each.who.type === "GROUP" && groups.get(each.who.name);
    const [name, ...moreNames] = defined ? defined.flatMap(({ members }) => members) : [];
    return [{ ...each, isQualified: true, ...(name && { who: { type: "USER", name }, moreNames }) }];
  });
}

export interface Reading {
  made: Made;
  people: People;
}

/** What the statements become, but for Usher's `own`. */
export function translate(
  file: OpenedFile,
  statements: readonly Statement[],
  own: ReadonlySet<Statement>,
  { knowsProjects, taken }: { knowsProjects: boolean; taken?: ReadonlySet<string> },
): Reading {
  const made = new Made(file.vendor, optionsMessages[file.locale], taken);
  const read = [...statements.filter((each) => !own.has(each)), ...asWidening(own)];
  const dialect = { ...file.dialect, knowsProjects };
  const people = new People(read, dialect, made);
  new Translation(read, dialect, people, made).run();
  return { made, people };
}

import { type Compare, type Condition, LIMITS } from "@usher/engine";
import { importedId } from "./imported-ids.ts";
import type { Made } from "./made.ts";
import type { Note } from "./messages.ts";
import type { GroupLine, OptionLine, Restriction, Statement } from "./options-file.ts";

/** More names than this go into a list. */
const MOST_INLINE = 20;
const WILDCARD = /[*?]/;

export interface Dialect {
  isRlm: boolean;
  /** Jobs tell the licence server their scheduler's project. */
  knowsProjects: boolean;
  /** One spelling for each feature. */
  spell(feature: string): string;
  /** The components of each FlexLM suite. A line that names the suite applies to each of them. */
  suites: ReadonlyMap<string, string[]>;
}

export interface Group {
  name: string;
  lines: GroupLine[];
  members: string[];
  listIds: string[];
  hasWildcard: boolean;
}

/** A condition that `restricts` must hold for no more people than the file means, and one that `allows` for no fewer. */
export type Purpose = "restricts" | "allows";

export const anyOf = (items: Condition[]): Condition => (items.length === 1 && items[0]) || { type: "anyOf", items };

/** Turns the users, groups and projects that lines name into conditions, and the file's groups into lists. */
export class People {
  readonly #made: Made;
  readonly #dialect: Dialect;
  readonly #foldsGroups: boolean;
  readonly #groups = new Map<string, Group>();

  constructor(statements: readonly Statement[], dialect: Dialect, made: Made) {
    this.#made = made;
    this.#dialect = dialect;
    this.#foldsGroups = dialect.isRlm || statements.some(({ kind }) => kind === "foldsCase");
    for (const line of statements) {
      if (line.kind !== "group") continue;
      const key = `${line.type} ${this.fold(line.name)}`;
      const group = this.#groups.get(key) ?? {
        name: line.name,
        lines: [],
        members: [],
        listIds: [],
        hasWildcard: false,
      };
      group.lines.push(line);
      for (const member of line.members) group.members.push(member);
      this.#groups.set(key, group);
    }
    for (const group of this.#groups.values()) {
      const { members } = group;
      const type = group.lines[0]?.type.toLowerCase() ?? "";
      const idOf = (part: string): string => importedId(made.vendor, type + part, this.fold(group.name));
      group.listIds = this.#makeLists(members, idOf, group.lines);
      group.hasWildcard = members.some((name) => WILDCARD.test(name));
    }
  }

  /** RLM ignores case everywhere. */
  fold(name: string): string {
    return this.#dialect.isRlm ? name.toLowerCase() : name;
  }

  userGroups(): Group[] {
    return [...this.#groups.values()].filter(({ lines }) => lines[0]?.type === "GROUP");
  }

  /** Why a request cannot be told to be among those whom the line names, if it cannot. */
  obstacle({ who: { type, name }, moreNames }: Restriction, purpose: Purpose): Note | undefined {
    if (type === "") return "unreadable";
    if (type === "DISPLAY") return "display";
    if (type.startsWith("HOST") || type.startsWith("INTERNET")) return "host";
    if (type.endsWith("PROJECT") && !this.#dialect.knowsProjects) return "project";
    if (type === "GROUP" && (purpose === "allows" ? [name, ...moreNames] : [name]).some((each) => !this.#group(each))) {
      return "unknownGroup";
    }
    const isPattern =
      type === "GROUP"
        ? this.#foldsGroups && this.#group(name)?.hasWildcard
        : this.#dialect.isRlm && WILDCARD.test(name);
    return purpose === "restricts" && isPattern ? "wildcard" : undefined;
  }

  /** Conditions of which one holds for whom the lines name. The lines have no obstacle. `idParts` name a list, if one is needed. */
  conditions(lines: readonly Restriction[], purpose: Purpose, idParts: string[]): Condition[] {
    const namesOfType = (type: string): string[] =>
      lines.flatMap(({ who, moreNames }) =>
        who.type !== type ? [] : purpose === "allows" ? [who.name, ...moreNames] : who.name,
      );
    const groups = new Set(namesOfType("GROUP").flatMap((name) => this.#group(name) ?? []));
    const { isRlm } = this.#dialect;
    // The manuals disagree on whether GROUPCASEINSENSITIVE reaches beyond groups.
    const folds = (names: string[]): boolean =>
      isRlm || (purpose === "allows" && (this.#foldsGroups || names.some((name) => WILDCARD.test(name))));
    const [users, projects] = [namesOfType("USER"), namesOfType("PROJECT")];
    const [what = "", ...rest] = idParts;
    return [
      ...this.isAmong("user", users, folds(users), [`${what}-users`, ...rest], lines),
      ...[...groups].flatMap(({ listIds, hasWildcard }) =>
        inLists("user", listIds, this.#foldsGroups || (purpose === "allows" && hasWildcard)),
      ),
      ...this.isAmong("project", projects, folds(projects), [`${what}-projects`, ...rest], lines),
      ...(namesOfType("NOPROJECT").length > 0 ? [compare("project", "eq", "")] : []),
    ];
  }

  isAmong(
    fact: Compare["fact"],
    given: string[],
    folds: boolean,
    [what = "", ...rest]: string[],
    from: readonly OptionLine[],
  ): Condition[] {
    const names = [...new Set(given)];
    const idOf = (part: string): string => this.#made.freeId(what + part, ...rest);
    if (names.length > MOST_INLINE) return inLists(fact, this.#makeLists(names, idOf, from), folds);
    if (folds || names.length <= 1) return names.map((name) => compare(fact, folds ? "matches" : "eq", name));
    return [compare(fact, "in", names)];
  }

  #group(name: string): Group | undefined {
    return this.#groups.get(`GROUP ${this.fold(name)}`);
  }

  /** One list, unless the names are too many for one. */
  #makeLists(names: string[], idOf: (part: string) => string, from: readonly OptionLine[]): string[] {
    const values = [...new Set(names)];
    return Array.from({ length: Math.max(1, Math.ceil(values.length / LIMITS.listValues)) }, (_, part) => {
      const id = idOf(part === 0 ? "" : `-${part + 1}`);
      const value = { id, values: values.slice(part * LIMITS.listValues, (part + 1) * LIMITS.listValues) };
      this.#made.add({ kind: "list", id, value }, from);
      return id;
    });
  }
}

export function compare(fact: Compare["fact"], op: Compare["op"], value: Compare["value"]): Compare {
  return { type: "compare", fact, op, value };
}

function inLists(fact: Compare["fact"], listIds: string[], folds: boolean): Condition[] {
  return listIds.map((list) => compare(fact, folds ? "matches" : "in", { list }));
}

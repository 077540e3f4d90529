import { comparesOf, groupBy, isListReference, type ListValues, listsUsedBy, listValues } from "@usher/engine";
import { isImportedId } from "../imported-ids.ts";
import { importableIn, keyOf, type MadeDocument } from "../made.ts";
import { type Owner, ownStatements } from "../marks.ts";
import type { GroupLine, Statement } from "../options-file.ts";
import type { Group } from "../people.ts";
import { type OpenedFile, type OptionsSource, type Reading, translate } from "../reading.ts";
import { canHold, groupLines } from "./format.ts";
import { messages } from "./messages.ts";

export type Restricting = Exclude<MadeDocument, { kind: "list" }>;

/** What the policy once had. It tells a line that was changed in Usher from one that was changed in the file. */
export interface Past {
  /** Earlier versions of the vendor's imported documents. */
  imported: readonly MadeDocument[];
  deleted: readonly { kind: string; id: string }[];
}

export class ImportFirst extends Error {
  readonly lines: number[];

  constructor(lines: number[], file: OpenedFile) {
    super(messages[file.locale].importFirst(lines.slice(0, 20).join(", ") + (lines.length > 20 ? ", …" : "")));
    this.lines = lines;
  }
}

const membersOf = (values: readonly string[] = []): string => JSON.stringify([...new Set(values)].sort());

/** All that the file says of a document. Its id, its wording and its priority are not in there. */
function meaning(document: Restricting, ofList: (id: string) => string): string {
  const { when } = document.value;
  const what =
    document.kind === "rule"
      ? document.value.then.map(({ kind, params }) => (kind === "Deny" ? kind : params))
      : [document.value.vendor, document.value.feature, document.value.seats];
  const fields = ["type", "items", "fact", "op", "value", "seats", "pct", "per", "borrow"];
  const lists = [...comparesOf(when)].map(({ compare: { value } }) => isListReference(value) && ofList(value.list));
  return JSON.stringify([when, what, lists], fields);
}

const restrictingIn = (documents: readonly MadeDocument[]): Restricting[] =>
  documents.filter((each) => each.kind !== "list");

/**
 * Settles which of a file's lines stay as they are: all that make no rule, and those whose imported rule is unchanged.
 * Throws `ImportFirst` if a line would make a rule that the policy never had.
 */
export class KeptLines {
  /** In the order of the file. */
  statements: Statement[] = [];
  /** The saved documents that kept lines stand for, with those lines. */
  standing = new Map<Restricting, Statement[]>();
  /** By line, what takes the place of a GROUP line whose list has changed. */
  readonly rewritten = new Map<number, string[]>();
  /** By line, a group's new members, which go before that line. */
  readonly added = new Map<number, string[]>();
  /** The members of each group of users, as the file will have them. */
  readonly groups = new Map<string, readonly string[]>();
  /** A group's lists that no GROUP line can follow, being empty or having a name that it cannot hold. */
  readonly strayLists = new Set<string>();
  readonly #file: OpenedFile;
  readonly #saved: MadeDocument[];
  readonly #lists: ListValues;
  readonly #groupLists = new Set<string>();
  readonly #knowsProjects: boolean;

  constructor(file: OpenedFile, current: OptionsSource["current"], past: Past) {
    this.#file = file;
    this.#lists = listValues(current.lists);
    this.#saved = importableIn(current).filter(({ id }) => isImportedId(file.vendor, id));
    const saved = new Set(importableIn(current).map(keyOf));
    const ever = new Set([...saved, ...past.deleted.map(keyOf)]);
    const known = [...this.#saved, ...past.imported.filter(({ id }) => isImportedId(file.vendor, id))];

    // The import may have been told that projects count, and may have been made after a marked rule was deleted.
    const testsProject = ({ value }: Restricting): boolean =>
      [...comparesOf(value.when)].some(({ compare }) => compare.fact === "project");
    const likely = restrictingIn(this.#saved).some(testsProject);
    const ways = [likely, !likely].flatMap((knowsProjects) => [ever, saved].map((keys) => ({ knowsProjects, keys })));
    let unknown: number[] | undefined;
    for (const { knowsProjects, keys } of ways) {
      const own = ownStatements(file, (owner: Owner) => keys.has(keyOf(owner)));
      const reading = translate(file, file.statements, own, { knowsProjects });
      const lines = this.#unaccounted(reading, known);
      unknown ??= lines;
      if (lines.length > 0) continue;
      this.#knowsProjects = knowsProjects;
      for (const group of reading.people.userGroups()) this.#follow(group);
      // A rule that was read together with Usher's own lines cannot stand on the others alone.
      const written = new Set(
        file.marks.flatMap(({ isIntact, statements }) => (isIntact ? statements.map(({ line }) => line) : [])),
      );
      const mixed = restrictingIn(reading.made.documents).flatMap((each) => {
        const lines = reading.made.sources.get(each)?.map(({ line }) => line) ?? [];
        return lines.some((line) => written.has(line)) ? lines : [];
      });
      this.statements = file.statements.filter((each) => !own.has(each));
      this.drop(new Set(mixed));
      return;
    }
    throw new ImportFirst(unknown ?? [], file);
  }

  /** Drops these lines, and then each that no longer reads as a saved document. Exemptions also serve other lines. */
  drop(lines: ReadonlySet<number>): void {
    this.statements = this.statements.filter(({ kind, line }) => kind === "exempt" || !lines.has(line));
    const { made } = translate(this.#file, this.statements, new Set(), { knowsProjects: this.#knowsProjects });
    const read = listValues(made.documents.flatMap((each) => (each.kind === "list" ? each.value : [])));
    const by =
      (lists: ListValues) =>
      (id: string): string =>
        this.#groupLists.has(id) ? id : membersOf(lists.get(id));
    const candidates = groupBy(
      restrictingIn(this.#saved).filter((each) => this.#canStand(each)),
      (each) => meaning(each, by(this.#lists)),
    );
    const byLine = new Map(this.statements.map((each) => [each.line, each]));
    const outdated = new Set<number>();
    this.standing = new Map();
    for (const document of restrictingIn(made.documents)) {
      const sources = made.sources.get(document)?.flatMap(({ line }) => byLine.get(line) ?? []) ?? [];
      const same = candidates.get(meaning(document, by(read)))?.filter((each) => !this.standing.has(each));
      const saved = same?.find(({ id }) => id === document.id) ?? same?.[0];
      if (saved) this.standing.set(saved, sources);
      else for (const { kind, line } of sources) if (kind !== "exempt") outdated.add(line);
    }
    if (outdated.size > 0) this.drop(outdated);
  }

  #canStand({ value }: Restricting): boolean {
    const isTimed = value.effectiveFrom ?? value.effectiveTo ?? ("during" in value && value.during);
    return (
      value.enabled && value.desktops === true && !isTimed && !listsUsedBy(value).some((id) => this.strayLists.has(id))
    );
  }

  /** A rule from before `desktops` existed accounts for nothing, or its lines would be taken for switched off. */
  #unaccounted({ made, people }: Reading, known: readonly MadeDocument[]): number[] {
    const groups = people.userGroups();
    const groupLists = new Set(groups.flatMap(({ listIds }) => listIds));
    const describe = (each: MadeDocument): string =>
      each.kind === "list"
        ? (groupLists.has(each.id) ? each.id : "") + membersOf(each.value.values)
        : meaning(each, (id) => (groupLists.has(id) ? id : ""));
    const seen = new Set(known.filter((each) => each.kind === "list" || each.value.desktops).map(describe));
    const matter = new Set([
      ...restrictingIn(made.documents).flatMap(({ value }) => listsUsedBy(value)),
      ...groups.filter((group) => this.#wanted(group)).flatMap(({ listIds }) => listIds),
    ]);
    const lines = made.documents
      .filter((each) => (each.kind !== "list" || matter.has(each.id)) && !seen.has(describe(each)))
      .flatMap((each) => made.sources.get(each)?.map(({ line }) => line) ?? []);
    return [...new Set(lines)].sort((a, b) => a - b);
  }

  /** The members that the group's lists have now, if GROUP lines can hold them. */
  #wanted({ listIds, members }: Group): string[] | undefined {
    if (!listIds.every((id) => this.#lists.has(id))) return undefined;
    const [values, had] = [listIds.flatMap((id) => this.#lists.get(id) ?? []), new Set(members)];
    const fits = values.every((name) => had.has(name) || canHold(name, this.#file.dialect.isRlm));
    return fits && (values.length > 0 || had.size === 0) ? values : undefined;
  }

  /** Brings a group up to date with its list, touching only the lines that must change. */
  #follow(group: Group): void {
    const { name, lines, listIds, members } = group;
    const wanted = this.#wanted(group);
    this.groups.set(name, wanted ?? members);
    for (const id of listIds) {
      this.#groupLists.add(id);
      if (!wanted && this.#lists.has(id)) this.strayLists.add(id);
    }
    if (!wanted) return;
    const [stays, had] = [new Set(wanted), new Set(members)];
    for (const line of lines) {
      const left = line.members.filter((member) => stays.has(member));
      if (left.length < line.members.length) this.rewritten.set(line.line, groupLines(name, left));
    }
    this.added.set(
      (lines.at(-1) as GroupLine).line,
      groupLines(
        name,
        [...stays].filter((member) => !had.has(member)),
      ),
    );
  }
}

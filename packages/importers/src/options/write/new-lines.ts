import { listsUsedBy } from "@usher/engine";
import type { Users } from "@usher/engine/users";
import { keyOf } from "../made.ts";
import { marked, type Owner } from "../marks.ts";
import type { Restriction } from "../options-file.ts";
import type { OpenedFile } from "../reading.ts";
import { groupLines } from "./format.ts";
import type { KeptLines } from "./kept-lines.ts";
import { type ExportWording, messages } from "./messages.ts";
import type { Reach, Reaches } from "./reach.ts";

/** More users than this get a group, in place of a line each. */
const MOST_SINGLY = 3;
const LONGEST_GROUP_STEM = 20;

/** The lines that Usher writes, each under the marks of what it is written from, and what it has to leave out. */
export class NewLines {
  readonly file: OpenedFile;
  readonly wording: ExportWording;
  readonly reaches: Reaches;
  /** The kept lines that restrict, with their features spelt as in the inventory. */
  readonly kept: Restriction[];
  readonly left = new Map<Reach, string>();
  readonly #runs: { owners: Owner[]; lines: string[] }[] = [];
  readonly #groupRuns: string[][] = [];
  /** By members. */
  readonly #groups = new Map<string, string>();
  readonly #words: Set<string>;
  readonly #said: Set<string>;
  /** A MAX for ALL_GROUPS would limit any new group too. */
  readonly #mayDefineGroups: boolean;

  constructor(file: OpenedFile, kept: KeptLines, reaches: Reaches) {
    this.file = file;
    this.wording = messages[file.locale];
    this.reaches = reaches;
    this.kept = kept.statements.flatMap((each) =>
      "who" in each ? { ...each, feature: each.feature && file.dialect.spell(each.feature) } : [],
    );
    this.#mayDefineGroups = file.dialect.isRlm || !this.kept.some(({ who }) => who.name === "ALL_GROUPS");
    this.#words = new Set(
      kept.statements.flatMap(({ kind, text }) => text.toLowerCase().split(/\s+/, kind === "group" ? 2 : undefined)),
    );
    this.#said = new Set(kept.statements.map(({ text }) => text));
    for (const [name, members] of kept.groups)
      this.#groups.set(signature(members.map((each) => reaches.keyOf(each))), name);
  }

  /** As each manager's manual writes it. */
  who(type: "USER" | "GROUP", name: string): string {
    return `${this.file.dialect.isRlm ? type.toLowerCase() : type} ${name}`;
  }

  /** Nothing if the users need a group that cannot be defined. */
  together({ names }: Users, { document }: Reach): string | undefined {
    const members = [...names].flatMap((key) => this.reaches.spellingsOf(key)).sort();
    const known = this.#groups.get(signature(names));
    if (known !== undefined) return this.who("GROUP", known);
    if (!this.#mayDefineGroups) return undefined;
    const [list, ...otherLists] = listsUsedBy(document);
    const isList = list !== undefined && otherLists.length === 0 && this.reaches.lists.get(list)?.length === names.size;
    const stem = `usher_${(isList ? list : document.id).replace(/\W/g, "_").slice(0, LONGEST_GROUP_STEM)}`;
    let name = stem;
    for (let copy = 2; this.#words.has(name.toLowerCase()); copy++) name = `${stem}_${copy}`;
    this.#words.add(name.toLowerCase());
    this.#groups.set(signature(names), name);
    this.#groupRuns.push(marked([{ kind: "group", id: name }], groupLines(name, members)));
    return this.who("GROUP", name);
  }

  singly(key: string): string[] {
    return this.reaches.spellingsOf(key).map((name) => this.who("USER", name));
  }

  /** An INCLUDE or EXCLUDE for the users, in every feature if there is none. */
  access(verb: "INCLUDE" | "EXCLUDE", feature: string | undefined, users: Users, from: readonly Reach[]): void {
    if (users.names.size === 0 || !from[0]) return;
    // GROUPCASEINSENSITIVE is known to fold only the members of groups.
    const folds = this.reaches.foldsUsers && !this.file.dialect.isRlm;
    const wantsGroup = folds ? from.some(({ ignoresCase }) => ignoresCase) : users.names.size > MOST_SINGLY;
    const group = wantsGroup ? this.together(users, from[0]) : undefined;
    const subjects = group ? [group] : [...users.names].sort().flatMap((key) => this.singly(key));
    const lines = subjects.map((who) => `${verb}${feature === undefined ? "ALL" : ` ${feature}`} ${who}`);
    this.add(
      lines.filter((line) => !this.#said.has(line)),
      from,
    );
  }

  add(lines: readonly string[], from: readonly Reach[]): void {
    if (lines.length === 0) return;
    const owners = from.map(({ owner }) => owner);
    const last = this.#runs.at(-1);
    const run = last && String(last.owners.map(keyOf)) === String(owners.map(keyOf)) ? last : { owners, lines: [] };
    if (run !== last) this.#runs.push(run);
    for (const line of lines) {
      run.lines.push(line);
      this.#said.add(line);
    }
  }

  /** Those of `owners` that have no line get a mark all the same. */
  lines(owners: readonly Owner[]): string[] {
    const written = new Set(this.#runs.flatMap((run) => run.owners.map(keyOf)));
    return [
      ...this.#groupRuns.flat(),
      ...this.#runs.flatMap((run) => marked(run.owners, run.lines)),
      ...marked(
        owners.filter((owner) => !written.has(keyOf(owner))),
        [],
      ),
    ];
  }
}

function signature(names: Iterable<string>): string {
  return [...new Set(names)].sort().join(" ");
}

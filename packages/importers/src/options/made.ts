import { comparesOf, type Edit, LIMITS, type PolicySet } from "@usher/engine";
import { ImportError } from "../import-error.ts";
import { importedId } from "./imported-ids.ts";
import type { Note, OptionsWording } from "./messages.ts";
import type { OptionLine } from "./options-file.ts";

export type ImportedKind = "list" | "rule" | "reservation";
export type MadeDocument = { [Kind in ImportedKind]: Edit<Kind> & { value: object } }[ImportedKind];

export const keyOf = ({ kind, id }: { kind: string; id: string }): string => `${kind} ${id}`;

/** The documents of the kinds that an import makes. */
export function importableIn({ lists, rules, reservations }: Pick<PolicySet, `${ImportedKind}s`>): MadeDocument[] {
  return [
    ...lists.map((value) => ({ kind: "list", id: value.id, value }) as const),
    ...rules.map((value) => ({ kind: "rule", id: value.id, value }) as const),
    ...reservations.map((value) => ({ kind: "reservation", id: value.id, value }) as const),
  ];
}

const MOST_LINES_NAMED = 40;
const MOST_MADE_OF_A_LINE = 20;
const MOST_CONDITIONS = 500_000;

/** What an options file becomes, and what becomes of each of its lines. */
export class Made {
  readonly documents: MadeDocument[] = [];
  /** The lines that each was made of. */
  readonly sources = new Map<MadeDocument, readonly OptionLine[]>();
  readonly byLine = new Map<number, { kind: ImportedKind; id: string }[]>();
  /** Why a line makes nothing, or less than it says. */
  readonly notes = new Map<number, string>();
  readonly vendor: string;
  readonly wording: OptionsWording;
  readonly #counts = { list: 0, rule: 0, reservation: 0 };
  #conditions = 0;

  readonly #taken: ReadonlySet<string>;

  /** `taken` are the ids that Usher's own lines in the file stand for. */
  constructor(vendor: string, wording: OptionsWording, taken: ReadonlySet<string> = new Set()) {
    this.vendor = vendor;
    this.wording = wording;
    this.#taken = taken;
  }

  freeId(what: string, ...names: string[]): string {
    let id = importedId(this.vendor, what, ...names);
    for (let copy = 2; this.#taken.has(id); copy++) id = importedId(this.vendor, `${what}_${copy}`, ...names);
    return id;
  }

  add(document: MadeDocument, from: readonly OptionLine[]): void {
    const { kind, id, value } = document;
    const limit = LIMITS[`${kind}s`];
    if (++this.#counts[kind] > limit) throw new ImportError("TooLarge", this.wording.tooMany(limit));
    if (kind !== "list") this.#conditions += [...comparesOf(value.when)].length;
    if (this.#conditions > MOST_CONDITIONS) throw new ImportError("TooLarge", this.wording.tooMany(MOST_CONDITIONS));
    const lines = Uint32Array.from(from.map(({ line }) => line)).sort();
    const named = lines.subarray(0, MOST_LINES_NAMED).join(", ") + (lines.length > MOST_LINES_NAMED ? ", …" : "");
    value.description = this.wording.origin(this.vendor, named, lines.length === 1);
    this.documents.push(document);
    this.sources.set(document, from);
    const made = [{ kind, id }];
    for (const line of lines) {
      const earlier = this.byLine.get(line);
      if ((earlier?.length ?? 0) < MOST_MADE_OF_A_LINE) this.byLine.set(line, earlier?.concat(made) ?? made);
    }
  }

  note({ line }: OptionLine, note: Note): void {
    if (!this.notes.has(line)) this.notes.set(line, this.wording.notes[note]);
  }

  /** These lines make no rule, because nobody can tell whom another lets through. */
  noteOpenedBy(opener: OptionLine, lines: readonly OptionLine[]): void {
    for (const { line } of lines) if (!this.notes.has(line)) this.notes.set(line, this.wording.openedBy(opener.line));
  }
}

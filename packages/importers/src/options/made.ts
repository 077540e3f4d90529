import { comparesOf, type Edit, LIMITS } from "@usher/engine";
import { ImportError } from "../import-error.ts";
import type { Note, OptionsWording } from "./messages.ts";
import type { OptionLine } from "./options-file.ts";

export type ImportedKind = "list" | "rule" | "reservation";
export type MadeDocument = { [Kind in ImportedKind]: Edit<Kind> & { value: object } }[ImportedKind];

const MOST_LINES_NAMED = 40;
const MOST_MADE_OF_A_LINE = 20;
const MOST_CONDITIONS = 500_000;

/** What an options file becomes, and what becomes of each of its lines. */
export class Made {
  readonly documents: MadeDocument[] = [];
  readonly byLine = new Map<number, { kind: ImportedKind; id: string }[]>();
  /** Why a line makes nothing, or less than it says. */
  readonly notes = new Map<number, string>();
  readonly vendor: string;
  readonly wording: OptionsWording;
  readonly #counts = { list: 0, rule: 0, reservation: 0 };
  #conditions = 0;

  constructor(vendor: string, wording: OptionsWording) {
    this.vendor = vendor;
    this.wording = wording;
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

import { DOCUMENT_SCHEMAS, type Edit, listsUsedBy, type OptionsManager } from "@usher/engine";
import { quote } from "../files/secrets.ts";
import { excerpt } from "../lines.ts";
import { messages } from "../messages.ts";
import { type ImportWarning, Warnings } from "../warnings.ts";
import { isImportedId } from "./imported-ids.ts";
import { type ImportedKind, importableIn, keyOf, type Made, type MadeDocument } from "./made.ts";
import { ownStatements } from "./marks.ts";
import type { Statement } from "./options-file.ts";
import { type OptionsSource, openOptions, translate } from "./reading.ts";

export interface OptionsImport extends OptionsSource {
  /** Jobs set `LM_PROJECT` or `RLM_PROJECT` to their scheduler's project. */
  projects?: boolean;
}

/** A line of the file, beside what it became or why it became nothing. */
interface LineOutcome {
  line: number;
  text: string;
  made: { kind: ImportedKind; id: string }[];
  note?: string;
}

export interface ImportedOptions {
  manager: OptionsManager;
  /** Only what differs from the policy. */
  edits: Edit[];
  lines: LineOutcome[];
  /** Of the file. Only the first are in `lines`. */
  lineCount: number;
  warnings: ImportWarning[];
}

const MOST_LINES_SHOWN = 5_000;
/** What the file cannot say, and so is the admin's to change. */
const KEPT_FIELDS = ["enabled", "priority", "effectiveFrom", "effectiveTo", "during"];

function listsOf(documents: MadeDocument[], keys: Set<string>): string[] {
  return documents.flatMap((each) => (each.kind !== "list" && keys.has(keyOf(each)) ? listsUsedBy(each.value) : []));
}

/** What turns the earlier import, if there was one, into this one. Usher's own lines stand for the `marked`. */
function editsFrom(made: Made, { vendor, current }: OptionsImport, marked: Set<string>, warnings: Warnings): Edit[] {
  const isImported = ({ id }: { id: string }): boolean => isImportedId(vendor, id);
  const isTheFiles = (edit: Edit): boolean => isImported(edit) && !marked.has(keyOf(edit));
  const documents = importableIn(current);
  const earlier = new Map<string, Edit>(documents.filter(isTheFiles).map((edit) => [keyOf(edit), edit]));
  const edits = made.documents.flatMap((edit): Edit[] => {
    if (!isTheFiles(edit)) return [];
    const before = earlier.get(keyOf(edit))?.value;
    earlier.delete(keyOf(edit));
    if (!before) return [edit];
    const kept = Object.entries(before).filter(([field]) => KEPT_FIELDS.includes(field));
    const value = { ...edit.value, ...Object.fromEntries(kept) };
    const [was, is] = [before, value].map((document) =>
      JSON.stringify(DOCUMENT_SCHEMAS[edit.kind].safeParse(document).data),
    );
    return was === is ? [] : [{ ...edit, value } as Edit];
  });
  const usedByOthers = new Set(
    [...current.rules, ...current.reservations].filter((each) => !isImported(each)).flatMap(listsUsedBy),
  );
  const usedByMarked = listsOf(documents, marked);
  for (const { kind, id } of earlier.values()) {
    if (kind === "list" && usedByMarked.includes(id)) continue;
    if (kind === "list" && usedByOthers.has(id)) warnings.add("ListInUse", made.wording.listInUse(id));
    else edits.push({ kind, id, value: null });
  }
  return edits;
}

function describeLines(
  statements: readonly Statement[],
  own: Set<Statement>,
  made: Made,
  warnings: Warnings,
): LineOutcome[] {
  const { notes } = made.wording;
  const outcomes: LineOutcome[] = [];
  for (const statement of statements) {
    const { kind, line, text } = statement;
    if (own.has(statement)) made.notes.set(line, notes.written);
    if (kind === "unreadable" || kind === "setting") made.note({ line, text }, kind);
    const documents = made.byLine.get(line) ?? [];
    const note = made.notes.get(line) ?? (documents.length === 0 && kind !== "foldsCase" ? notes.nobody : undefined);
    if (note === notes.unreadable) warnings.notUnderstood(line, text);
    else if (note && !own.has(statement))
      warnings.add("LineNotUsed", made.wording.line(line, note), { line, text: quote(text) });
    if (outcomes.length < MOST_LINES_SHOWN) {
      outcomes.push({ line, text: quote(text), made: documents, note });
    }
  }
  return outcomes;
}

/** Reads a FlexLM or RLM options file into edits of the policy. Throws an `ImportError` for any other file. */
export function parseOptions(input: string, settings: OptionsImport): ImportedOptions {
  const { vendor, current, locale = "en" } = settings;
  const warnings = new Warnings(messages[locale]);
  const file = openOptions(input, settings);
  const { statements, manager, pools, marks, dialect } = file;
  const { spell } = dialect;
  const documents = importableIn(current);
  const saved = new Set(documents.map(keyOf));
  const own = ownStatements(file, (owner) => saved.has(keyOf(owner)));
  const owners = marks.flatMap((mark) => (mark.isIntact ? mark.owners : []));
  const marked = new Set(owners.map(keyOf).filter((key) => saved.has(key)));
  const taken = new Set([...owners.map(({ id }) => id), ...listsOf(documents, marked)]);
  const { made } = translate(file, statements, own, { knowsProjects: settings.projects === true, taken });

  const lines = describeLines(statements, own, made, warnings);
  const edits = editsFrom(made, settings, marked, warnings);
  for (const owner of marks.flatMap(({ owners, isIntact }) => (isIntact ? [] : owners))) {
    if (saved.has(keyOf(owner)) && !isImportedId(vendor, owner.id)) {
      warnings.add("Overlap", made.wording.changedByHand(owner.id));
    }
  }
  const inInventory = new Set(pools.map(({ feature }) => feature));
  const named = new Set(statements.flatMap((line) => ("feature" in line && line.feature ? spell(line.feature) : [])));
  const unknown = current.pools.length === 0 ? [] : [...named].filter((feature) => !inInventory.has(feature));
  if (unknown.length > 0) warnings.add("UnknownPool", made.wording.unknownPools(excerpt(unknown.join(", "))));
  if (edits.length > 0 && pools.some(({ servers }) => servers.length > 1)) {
    warnings.add("SeveralServers", made.wording.severalServers(vendor));
  }
  return { manager, edits, lines, lineCount: statements.length, warnings: warnings.list() };
}

import {
  DOCUMENT_SCHEMAS,
  documentsIn,
  type Edit,
  type LicenceManager,
  type Locale,
  listsUsedBy,
  type PolicySet,
} from "@usher/engine";
import { recognise, wrongKind } from "../files/recognise.ts";
import { quote } from "../files/secrets.ts";
import { excerpt, normaliseText } from "../lines.ts";
import { messages } from "../messages.ts";
import { speller } from "../spellings.ts";
import { type ImportWarning, Warnings } from "../warnings.ts";
import { isImportedId } from "./imported-ids.ts";
import { type ImportedKind, Made } from "./made.ts";
import { messages as optionsMessages } from "./messages.ts";
import { readOptionsFile, type Statement } from "./options-file.ts";
import { Translation } from "./translate.ts";

export interface OptionsImport {
  vendor: string;
  /** Told from the inventory, or else from the file, if left out. */
  manager?: LicenceManager;
  /** Jobs set `LM_PROJECT` or `RLM_PROJECT` to their scheduler's project. */
  projects?: boolean;
  /** The policy as it is, which may hold an earlier import. */
  current: Omit<PolicySet, "checks">;
  locale?: Locale;
}

/** A line of the file, beside what it became or why it became nothing. */
export interface LineOutcome {
  line: number;
  text: string;
  made: { kind: ImportedKind; id: string }[];
  note?: string;
}

export interface ImportedOptions {
  manager: LicenceManager;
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

/** What turns the earlier import, if there was one, into this one. */
function editsFrom(made: Made, { vendor, current }: OptionsImport, warnings: Warnings): Edit[] {
  const isImported = ({ id }: { id: string }): boolean => isImportedId(vendor, id);
  const earlier = new Map<string, Edit>(
    (["list", "rule", "reservation"] as const).flatMap((kind) =>
      documentsIn({ ...current, checks: [] }, kind)
        .filter(isImported)
        .map((value) => [`${kind} ${value.id}`, { kind, id: value.id, value } as Edit]),
    ),
  );
  const edits = made.documents.flatMap((edit): Edit[] => {
    const before = earlier.get(`${edit.kind} ${edit.id}`)?.value;
    earlier.delete(`${edit.kind} ${edit.id}`);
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
  for (const { kind, id } of earlier.values()) {
    if (kind === "list" && usedByOthers.has(id)) warnings.add("ListInUse", made.wording.listInUse(id));
    else edits.push({ kind, id, value: null });
  }
  return edits;
}

function describeLines(statements: readonly Statement[], made: Made, warnings: Warnings): LineOutcome[] {
  const { notes } = made.wording;
  const outcomes: LineOutcome[] = [];
  for (const { kind, line, text } of statements) {
    if (kind === "unreadable" || kind === "setting") made.note({ line, text }, kind);
    const documents = made.byLine.get(line) ?? [];
    const note = made.notes.get(line) ?? (documents.length === 0 && kind !== "foldsCase" ? notes.nobody : undefined);
    if (note === notes.unreadable) warnings.notUnderstood(line, text);
    else if (note) warnings.add("LineNotUsed", made.wording.line(line, note), { line, text: quote(text) });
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
  const made = new Made(vendor, optionsMessages[locale]);
  const text = normaliseText(input);
  const found = recognise(text);
  const isOther = found.kind ? found.kind !== "options" && found.kind !== "csv" : found.other !== undefined;
  const { statements, looksLikeRlm } = readOptionsFile(isOther ? "" : text);
  // To take the wrong file for an empty one would delete the earlier import.
  const onlyComments = !isOther && statements.length === 0 && text.includes("#");
  if (!onlyComments && statements.every(({ kind }) => kind === "unreadable")) {
    throw wrongKind(
      "policy",
      found.kind === "options" ? { kind: undefined, other: undefined } : found,
      warnings.wording,
    );
  }

  const pools = current.pools.filter((pool) => pool.vendor === vendor);
  const known = pools.flatMap(({ servers }) => servers).find((server) => server.manager)?.manager;
  const manager = settings.manager ?? known ?? (looksLikeRlm ? "rlm" : "flexlm");
  const spell = manager === "rlm" ? speller(pools.map(({ feature }) => feature)) : String;
  new Translation(
    statements,
    { isRlm: manager === "rlm", knowsProjects: settings.projects === true },
    spell,
    made,
  ).run();

  const lines = describeLines(statements, made, warnings);
  const edits = editsFrom(made, settings, warnings);
  const inInventory = new Set(pools.map(({ feature }) => feature));
  const named = new Set(statements.flatMap((line) => ("feature" in line && line.feature ? spell(line.feature) : [])));
  const unknown = current.pools.length === 0 ? [] : [...named].filter((feature) => !inInventory.has(feature));
  if (unknown.length > 0) warnings.add("UnknownPool", made.wording.unknownPools(excerpt(unknown.join(", "))));
  if (edits.length > 0 && pools.some(({ servers }) => servers.length > 1)) {
    warnings.add("SeveralServers", made.wording.severalServers(vendor));
  }
  return { manager, edits, lines, lineCount: statements.length, warnings: warnings.list() };
}

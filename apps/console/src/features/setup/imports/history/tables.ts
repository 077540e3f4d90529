import { groupBy } from "@usher/engine";
import { type ColumnMapping, FIELDS, previewTable, recognise, type TablePreview } from "@usher/importers";
import type { PickedFile } from "../picked-files.ts";
import type { Settings } from "../upload.ts";

/** What the user has said of files, by `answersKey`. */
export type FileAnswers = Readonly<Record<string, Settings>>;

/** The CSV files that have one header, as found or as the user has set it. */
export interface Table extends TablePreview {
  key: string;
  names: string[];
  /** The first lines of the first file, of which one is the header. */
  lines: string[];
  suggested: ColumnMapping;
}

const HEADER_CHOICES = 20;

/** Tables with one header are asked about together. */
export function answersKey({ found, name }: PickedFile): string {
  return found?.kind === "csv" ? JSON.stringify([found.layout.headerLine, found.layout.header]) : name;
}

export function tablesIn(files: readonly PickedFile[], answers: FileAnswers): Table[] {
  return [...groupBy(files, answersKey)].flatMap(([key, alike]): Table | [] => {
    const [first] = alike;
    if (first?.found?.kind !== "csv") return [];
    const given = answers[key] ?? {};
    const moved = given.headerLine ? recognise(first.head, { headerLine: Number(given.headerLine) }) : undefined;
    const preview = previewTable(first.head, moved?.kind === "csv" ? moved.layout : first.found.layout);
    const columns = FIELDS.map((field) => [field, given[`column.${field}`] ?? preview.columns[field]]);
    return {
      ...preview,
      key,
      names: alike.map(({ name }) => name),
      lines: first.head.split(/\r\n?|\n/, Math.max(HEADER_CHOICES, preview.headerLine)),
      suggested: preview.columns,
      columns: Object.fromEntries(columns),
    };
  });
}

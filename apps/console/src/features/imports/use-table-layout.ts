import {
  type ColumnMapping,
  FIELDS,
  missingColumns,
  previewTable,
  recognise,
  type TablePreview,
} from "@usher/importers";
import { useMemo, useState } from "react";
import type { PickedFile } from "./picked-files.ts";
import type { Settings } from "./upload.ts";

export interface TableLayoutChoice extends TablePreview {
  /** The first lines of the file, of which one is the header. */
  lines: string[];
  suggested: ColumnMapping;
  setHeaderLine(line: number): void;
  setColumns(columns: ColumnMapping): void;
  isComplete: boolean;
  settings: Settings;
}

const HEADER_CHOICES = 20;

/** The header and the columns of the first CSV file, as found or as the user has set them. Undefined without one. */
export function useTableLayout(files: readonly PickedFile[]): TableLayoutChoice | undefined {
  const tables = files.filter(({ found }) => found?.kind === "csv");
  const [first] = tables;
  const [chosen, choose] = useState<{ key?: string; headerLine?: number; columns?: ColumnMapping }>({});
  const { headerLine, columns: mapped } =
    chosen.key === first?.key ? chosen : { headerLine: undefined, columns: undefined };
  const preview = useMemo(() => {
    const found = first && [recognise(first.head, { headerLine }), first.found].find((each) => each?.kind === "csv");
    return first && found && "layout" in found ? previewTable(first.head, found.layout) : undefined;
  }, [first, headerLine]);
  if (!first || !preview) return undefined;

  const columns = mapped ?? preview.columns;
  // Other tables may have other headers, so they get only what the user has changed.
  const sent = FIELDS.filter((field) => tables.length === 1 || columns[field] !== preview.columns[field]);
  return {
    ...preview,
    columns,
    suggested: preview.columns,
    lines: first.head.split(/\r\n?|\n/, Math.max(HEADER_CHOICES, preview.headerLine)),
    setHeaderLine: (line) => choose({ key: first.key, headerLine: line }),
    setColumns: (changed) => choose({ key: first.key, headerLine, columns: changed }),
    isComplete: missingColumns(columns).length === 0,
    settings: {
      headerLine: headerLine === undefined ? undefined : String(preview.headerLine),
      ...Object.fromEntries(sent.map((field) => [`column.${field}`, columns[field] ?? ""])),
    },
  };
}

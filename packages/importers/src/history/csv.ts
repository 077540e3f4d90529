import { ImportError } from "../import-error.ts";
import type { TableLayout } from "../table/read-table.ts";
import { missingColumns, suggestColumns } from "./columns.ts";
import { eachDataRow } from "./data-rows.ts";
import type { Reading, ReadResult } from "./reading.ts";
import { RowReader } from "./row-reader.ts";

/** Reads a table with one request in each row. */
export function readCsv(reading: Reading, layout: TableLayout): ReadResult {
  const { options, demands, licences } = reading;
  const { wording } = reading.warnings;
  const { header } = layout;
  const mapping = suggestColumns(header, options.columns);
  const missing = missingColumns(mapping).map((need) => wording.requiredColumns[need]);
  if (missing.length > 0) throw new ImportError("NeedsAnswer", wording.needsColumns(missing, header), "columns");

  const reader = new RowReader(reading, layout, mapping, options.durationUnit);
  eachDataRow(reading, layout, (row) => {
    // A separator inside a value that is not quoted moves every later value into the wrong column.
    if (row.cells.findLastIndex(Boolean) >= header.length) return wording.cellCount(row.cells.length, header.length);
    reader.moveTo(row);
    const request = reader.request(
      { vendor: reader.text("vendor"), feature: reader.required("feature") },
      reader.seats(),
    );
    if (reader.fault !== undefined) return reader.fault;
    const pool = licences.resolve(request);
    request.vendor = demands.name(pool.vendor);
    request.feature = demands.name(pool.feature);
    demands.add(request);
    return undefined;
  });
  return { missingFacts: reader.missingFacts(), denied: 0 };
}

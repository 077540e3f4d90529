import { ImportError } from "../import-error.ts";
import type { TableLayout } from "../table/find-layout.ts";
import { missingColumns, suggestColumns } from "./columns.ts";
import { eachDataRow } from "./data-rows.ts";
import type { Overlaps } from "./overlaps.ts";
import type { Reading } from "./reading.ts";
import { RowReader } from "./row-reader.ts";

/** Reads a table with one request in each row. `overlaps` knows the rows of the import's other tables, if it has any. */
export function readCsv(reading: Reading, layout: TableLayout, overlaps?: Overlaps): void {
  const { options, jobs, licences } = reading;
  const { wording } = reading.warnings;
  const { header } = layout;
  const mapping = suggestColumns(header, options.columns);
  const missing = missingColumns(mapping).map((need) => wording.requiredColumns[need]);
  if (missing.length > 0) throw new ImportError("NeedsAnswer", wording.needsColumns(missing, header), "columns");

  const reader = new RowReader(reading, layout, mapping, options.durationUnit);
  reader.requireUnambiguous(options.columns);
  overlaps?.nextFile();
  eachDataRow(reading, layout, (row) => {
    // A separator inside a value that is not quoted moves every later value into the wrong column.
    if (row.cells.findLastIndex(Boolean) >= header.length) return wording.cellCount(row.cells.length, header.length);
    reader.moveTo(row);
    const named = { vendor: reader.text("vendor"), feature: reader.required("feature") };
    const seats = reader.seats();
    const job = reader.job();
    const id = reader.text("job");
    if (reader.fault !== undefined) return reader.fault;
    const pool = licences.resolve(named);
    if (!pool) return undefined;
    job.licences = [{ vendor: pool.vendor, feature: pool.feature, seats }];
    const { atMs, user, clientHost } = job.request;
    if (overlaps?.isRepeat(`${atMs} ${seats} ${id} ${user} ${clientHost} ${pool.vendor} ${pool.feature}`))
      jobs.repeated++;
    else jobs.addPart(job, id);
    return undefined;
  });
}

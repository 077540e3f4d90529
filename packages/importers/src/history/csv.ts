import { ImportError } from "../import-error.ts";
import type { TableLayout } from "../table/find-layout.ts";
import { type ColumnMapping, missingColumns, suggestColumns } from "./columns.ts";
import { eachDataRow } from "./data-rows.ts";
import type { Overlaps } from "./overlaps.ts";
import type { Reading } from "./reading.ts";
import { columnIndex, RowReader } from "./row-reader.ts";
import { UnusedColumns } from "./unused-columns.ts";

/** A column that was named for all the tables is about those that have it. */
function columnsFor(header: string[], allHeaders: string[], given: ColumnMapping = {}): ColumnMapping {
  const isElsewhere = (name: string): boolean => columnIndex(header, name) < 0 && columnIndex(allHeaders, name) >= 0;
  return Object.fromEntries(Object.entries(given).filter(([, name]) => name === "" || !isElsewhere(name)));
}

function accountFor(unused: UnusedColumns, { warnings }: Reading): void {
  const { wording } = warnings;
  const doubt = unused.doubt();
  if (doubt) {
    const error = new ImportError("NeedsAnswer", wording.needsField[doubt.field](doubt.names), "columns");
    throw Object.assign(error, { field: doubt.field });
  }
  if (unused.names().length > 0) warnings.add("UnusedColumns", wording.unusedColumns(unused.names()));
}

/** Reads a table with one request in each row. `allHeaders` and `overlaps` know the import's other tables. */
export function readCsv(reading: Reading, layout: TableLayout, allHeaders: string[], overlaps?: Overlaps): void {
  const { options, jobs, licences } = reading;
  const { wording } = reading.warnings;
  const { header } = layout;
  const given = columnsFor(header, allHeaders, options.columns);
  const mapping = suggestColumns(header, given);
  const missing = missingColumns(mapping).map((need) => wording.requiredColumns[need]);
  if (missing.length > 0) throw new ImportError("NeedsAnswer", wording.needsColumns(missing, header), "columns");

  const reader = new RowReader(reading, layout, mapping, options.durationUnit);
  reader.requireUnambiguous(given);
  const unused = new UnusedColumns(header, reader.usedColumns(), mapping);
  let withoutSeats = 0;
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
    unused.see(row.cells);
    if (reader.text("seats") === "") withoutSeats++;
    const pool = licences.resolve(named);
    if (!pool) return undefined;
    job.licences = [{ vendor: pool.vendor, feature: pool.feature, seats }];
    const { atMs, user, clientHost } = job.request;
    if (overlaps?.isRepeat(`${atMs} ${seats} ${id} ${user} ${clientHost} ${pool.vendor} ${pool.feature}`))
      jobs.repeated++;
    else jobs.addPart(job, id);
    return undefined;
  });
  accountFor(unused, reading);
  if (withoutSeats > 0) reading.assume(wording.assumedSeats(withoutSeats));
}

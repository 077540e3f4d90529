import type { Ending, PriorityChange, RecordedHolding, StrayKind } from "./activity.ts";
import { ASKER, ColumnReader, type Layout, packColumns, requestColumn, schedulerJobColumn, within } from "./columns.ts";

export interface HoldingRow {
  holding: RecordedHolding;
  /** The journal's entry that ended it. */
  seq: number;
}

const isOfSeveral = ({ jobSize = 1 }: RecordedHolding): boolean => jobSize > 1;

const HOLDING = within((row: HoldingRow) => row.holding, {
  numbers: {
    ...ASKER.numbers,
    outside: (holding) => holding.outside || undefined,
    index: (holding) => holding.index || undefined,
    jobSize: (holding) => (isOfSeveral(holding) ? holding.jobSize : undefined),
    serial: (holding) => holding.serial,
    priority: (holding) => holding.priority || undefined,
    timeLimitMs: (holding) => holding.timeLimitMs,
    askedAt: (holding) => holding.askedAt,
    admittedAt: (holding) => holding.admittedAt,
    dispatchedAt: (holding) => holding.dispatchedAt,
    startedAt: (holding) => holding.startedAt,
    endedAt: (holding) => holding.endedAt,
    costPerSeatHour: (holding) => holding.costPerSeatHour || undefined,
    neverCheckedOut: (holding) => holding.neverCheckedOut || undefined,
  },
  texts: {
    ...ASKER.texts,
    // A random id does not compress, and only ties a job's requests together.
    jobId: (holding) => (isOfSeveral(holding) ? holding.jobId : undefined),
    key: (holding) => holding.key,
    priorityChanges: ({ priorityChanges }) => (priorityChanges?.length ? JSON.stringify(priorityChanges) : undefined),
    server: (holding) => holding.server,
    ending: (holding) => holding.ending,
    stray: (holding) => holding.stray,
    drawn: ({ drawn }) => drawn && JSON.stringify(drawn),
  },
});

const LAYOUT: Layout<HoldingRow> = { ...HOLDING, numbers: { ...HOLDING.numbers, seq: (row) => row.seq } };

export function packHoldings(rows: readonly HoldingRow[]): Promise<Buffer> {
  return packColumns(rows, LAYOUT);
}

/** Only a job of several requests has its `jobId`, `index` and `jobSize`. */
export function unpackHoldings(data: Uint8Array): HoldingRow[] {
  const reader = new ColumnReader(data);
  const seq = reader.number("seq");
  const request = requestColumn(reader);
  const outside = reader.number("outside");
  const jobId = reader.text("jobId");
  const index = reader.number("index");
  const jobSize = reader.number("jobSize");
  const schedulerJob = schedulerJobColumn(reader);
  const serial = reader.number("serial");
  const key = reader.text("key");
  const priority = reader.number("priority");
  const priorityChanges = reader.text<PriorityChange[]>("priorityChanges", JSON.parse);
  const timeLimitMs = reader.number("timeLimitMs");
  const askedAt = reader.number("askedAt");
  const admittedAt = reader.number("admittedAt");
  const dispatchedAt = reader.number("dispatchedAt");
  const startedAt = reader.number("startedAt");
  const endedAt = reader.number("endedAt");
  const ending = reader.text<Ending>("ending");
  const server = reader.text("server");
  const costPerSeatHour = reader.number("costPerSeatHour");
  const neverCheckedOut = reader.number("neverCheckedOut");
  const stray = reader.text<StrayKind>("stray");
  const drawn = reader.text<RecordedHolding["drawn"]>("drawn", JSON.parse);
  return Array.from({ length: reader.count }, (_, row) => ({
    seq: seq(row) as number,
    holding: {
      request: request(row),
      outside: outside(row) === 1,
      jobId: jobId(row),
      index: index(row),
      jobSize: jobSize(row),
      schedulerJob: schedulerJob(row),
      serial: serial(row),
      key: key(row),
      priority: priority(row),
      priorityChanges: priorityChanges(row),
      timeLimitMs: timeLimitMs(row),
      askedAt: askedAt(row) as number,
      admittedAt: admittedAt(row),
      dispatchedAt: dispatchedAt(row),
      startedAt: startedAt(row),
      endedAt: endedAt(row),
      ending: ending(row),
      server: server(row),
      costPerSeatHour: costPerSeatHour(row),
      neverCheckedOut: neverCheckedOut(row) === 1,
      stray: stray(row),
      drawn: drawn(row),
    },
  }));
}

import type { SeatRequest } from "@usher/engine";
import { pack, unpack } from "../store/packing.ts";
import type { SchedulerJob } from "./activity.ts";

/** How to take each column's value from a row. */
export interface Layout<Row> {
  numbers: Record<string, (row: Row) => number | boolean | undefined>;
  texts: Record<string, (row: Row) => string | undefined>;
}

/** The same columns, taken from a part of each row. */
export function within<Row, Part>(partOf: (row: Row) => Part, { numbers, texts }: Layout<Part>): Layout<Row> {
  const fromRows = <Value>(takers: Record<string, (part: Part) => Value>) =>
    Object.fromEntries(Object.entries(takers).map(([name, take]) => [name, (row: Row) => take(partOf(row))]));
  return { numbers: fromRows(numbers), texts: fromRows(texts) };
}

/** A column without any value is left out, so columns can be added later. */
interface Columns {
  count: number;
  /** NaN where there is no value. */
  numbers: Record<string, Float64Array>;
  /** Each text once. A code is a position in `values` plus one, or 0 for no value. */
  texts: Record<string, { codes: Uint16Array; values: string[] }>;
}

/** At most 65,535 rows. */
export function packColumns<Row>(rows: readonly Row[], layout: Layout<Row>): Promise<Buffer> {
  const count = rows.length;
  const columns: Columns = { count, numbers: {}, texts: {} };
  for (const [name, take] of Object.entries(layout.numbers)) {
    let values: Float64Array | undefined;
    for (let row = 0; row < count; row++) {
      const value = take(rows[row] as Row);
      if (value === undefined) continue;
      values ??= new Float64Array(count).fill(Number.NaN);
      values[row] = Number(value);
    }
    if (values) columns.numbers[name] = values;
  }
  for (const [name, take] of Object.entries(layout.texts)) {
    const codes = new Uint16Array(count);
    const known = new Map<string, number>();
    for (let row = 0; row < count; row++) {
      const text = take(rows[row] as Row);
      if (text !== undefined) codes[row] = known.get(text) ?? known.set(text, known.size + 1).size;
    }
    if (known.size > 0) columns.texts[name] = { codes, values: [...known.keys()] };
  }
  return pack(columns);
}

type Column<Value> = (row: number) => Value | undefined;

/** Reads what `packColumns` wrote. */
export class ColumnReader {
  readonly count: number;
  private readonly columns: Columns;

  constructor(data: Uint8Array) {
    this.columns = unpack(data);
    this.count = this.columns.count;
  }

  number(name: string): Column<number> {
    const values = this.columns.numbers[name];
    return (row) => (values === undefined || Number.isNaN(values[row]) ? undefined : values[row]);
  }

  text<Value = string>(name: string, parse?: (text: string) => Value): Column<Value> {
    const { codes, values = [] } = this.columns.texts[name] ?? {};
    const parsed = [undefined, ...(parse ? values.map((text) => parse(text)) : values)] as (Value | undefined)[];
    return (row) => parsed[codes?.[row] ?? 0];
  }
}

interface Asker {
  request: SeatRequest;
  schedulerJob?: SchedulerJob;
}

/** The columns that say who asked for what. */
export const ASKER: Layout<Asker> = {
  numbers: { seats: ({ request }) => request.seats, attempt: ({ schedulerJob }) => schedulerJob?.attempt },
  texts: {
    vendor: ({ request }) => request.vendor,
    feature: ({ request }) => request.feature,
    user: ({ request }) => request.user,
    clientHost: ({ request }) => request.clientHost,
    clientAddress: ({ request }) => request.clientAddress,
    groups: ({ request: { groups } }) => (groups.length === 0 ? undefined : JSON.stringify(groups)),
    queue: ({ request }) => request.queue,
    project: ({ request }) => request.project,
    scheduler: ({ schedulerJob }) => schedulerJob?.scheduler,
    schedulerId: ({ schedulerJob }) => schedulerJob?.id,
  },
};

export function requestColumn(reader: ColumnReader): (row: number) => SeatRequest {
  const vendor = reader.text("vendor");
  const feature = reader.text("feature");
  const user = reader.text("user");
  const clientHost = reader.text("clientHost");
  const clientAddress = reader.text("clientAddress");
  const seats = reader.number("seats");
  const groups = reader.text<string[]>("groups", JSON.parse);
  const queue = reader.text("queue");
  const project = reader.text("project");
  const noGroups: string[] = [];
  return (row) =>
    ({
      vendor: vendor(row),
      feature: feature(row),
      user: user(row),
      clientHost: clientHost(row),
      clientAddress: clientAddress(row),
      seats: seats(row),
      groups: groups(row) ?? noGroups,
      queue: queue(row),
      project: project(row),
    }) as SeatRequest;
}

export function schedulerJobColumn(reader: ColumnReader): Column<SchedulerJob> {
  const scheduler = reader.text("scheduler");
  const id = reader.text("schedulerId");
  const attempt = reader.number("attempt");
  return (row) =>
    id(row) === undefined
      ? undefined
      : ({ scheduler: scheduler(row), id: id(row), attempt: attempt(row) } as SchedulerJob);
}

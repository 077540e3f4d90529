import { DESKTOP_QUEUE, type SeatRequest, type TimedRequest } from "@usher/engine";
import { Dictionary } from "./dictionary.ts";
import type { SimulatedRequest } from "./scenario.ts";

const NUMBERS = [
  "atMs",
  "queueMs",
  "durationMs",
  "seats",
  "priority",
  "timeLimitMs",
  "giveUpMs",
  "recordedWaitMs",
] as const;
const CODES = [
  "vendor",
  "feature",
  "user",
  "clientHost",
  "clientAddress",
  "queue",
  "project",
  "groups",
  "job",
  "server",
] as const;

/**
 * A duration, time limit, time to give up or recorded wait that is left out is Infinity.
 * A code is a position in `texts`, or in `groupLists`. A request that is a job by itself has the empty text as its `job`.
 * `outside` is 1 for a checkout made outside Usher; its `server` is the empty text where it was seen on none.
 */
type Columns = Record<(typeof NUMBERS)[number], Float64Array> &
  Record<(typeof CODES)[number], Uint32Array> & { outside: Uint8Array };

export type Amendment = NonNullable<TimedRequest["amendments"]>[number];

/** Requests by column: a million take 100 MB, and cross threads or go to storage as plain data. */
export interface RequestTable extends Columns {
  count: number;
  texts: string[];
  groupLists: string[][];
  /** By row, for the few that have any. */
  amendments?: Map<number, Amendment[]>;
}

export class RequestTableBuilder {
  readonly #texts = new Dictionary<string>();
  readonly #groupLists = new Dictionary<string[]>();
  #columns: Columns;
  #count = 0;
  #amendments: RequestTable["amendments"];

  constructor(expected = 1024) {
    this.#columns = resized(undefined, Math.max(1, expected));
  }

  add(request: SimulatedRequest): void {
    if (this.#count === this.#columns.atMs.length) this.#columns = resized(this.#columns, this.#count * 2);
    const columns = this.#columns;
    const row = this.#count++;
    const { groups = [], outside } = request;
    columns.atMs[row] = request.atMs ?? 0;
    columns.queueMs[row] = outside ? 0 : (request.queueMs ?? 0);
    columns.durationMs[row] = request.durationMs ?? Number.POSITIVE_INFINITY;
    columns.seats[row] = request.seats ?? 1;
    columns.priority[row] = request.priority ?? 0;
    columns.timeLimitMs[row] = request.timeLimitMs ?? Number.POSITIVE_INFINITY;
    columns.giveUpMs[row] = request.giveUpMs ?? Number.POSITIVE_INFINITY;
    columns.recordedWaitMs[row] = request.recordedWaitMs ?? Number.POSITIVE_INFINITY;
    columns.outside[row] = outside ? 1 : 0;
    columns.server[row] = this.#code(outside ? request.server : "");
    columns.job[row] = this.#code(outside ? "" : request.job);
    columns.vendor[row] = this.#code(request.vendor);
    columns.feature[row] = this.#code(request.feature);
    columns.user[row] = this.#code(request.user);
    columns.clientHost[row] = this.#code(request.clientHost);
    columns.clientAddress[row] = this.#code(request.clientAddress);
    columns.queue[row] = this.#code(outside ? DESKTOP_QUEUE : request.queue);
    columns.project[row] = this.#code(outside ? "" : request.project);
    if (request.amendments?.length) {
      const inOrder = request.amendments.toSorted((a, b) => a.afterMs - b.afterMs);
      this.#amendments = (this.#amendments ?? new Map()).set(row, inOrder);
    }
    // No name holds a NUL.
    columns.groups[row] = this.#groupLists.codeOf(`${groups.length}:${groups.join("\0")}`, groups);
  }

  finish(): RequestTable {
    const count = this.#count;
    const columns = count === this.#columns.atMs.length ? this.#columns : resized(this.#columns, count);
    const table = { ...columns, count, texts: this.#texts.values, groupLists: this.#groupLists.values };
    return this.#amendments ? { ...table, amendments: this.#amendments } : table;
  }

  #code(text = ""): number {
    return this.#texts.codeOf(text, text);
  }
}

function resized(old: Columns | undefined, size: number): Columns {
  const columns = { outside: new Uint8Array(size) } as Columns;
  for (const name of NUMBERS) columns[name] = new Float64Array(size);
  for (const name of CODES) columns[name] = new Uint32Array(size);
  if (old)
    for (const name of [...NUMBERS, ...CODES, "outside"] as const) columns[name].set(old[name].subarray(0, size));
  return columns;
}

/** A copy whose columns every thread can read without a copy of its own. */
export function inSharedMemory(table: RequestTable): RequestTable {
  const shared = { ...table };
  for (const name of [...NUMBERS, ...CODES, "outside"] as const) {
    const column = table[name];
    const copy = new (column.constructor as Uint8ArrayConstructor)(new SharedArrayBuffer(column.byteLength));
    copy.set(column);
    Object.assign(shared, { [name]: copy });
  }
  return shared;
}

export function tabulate(requests: Iterable<SimulatedRequest>): RequestTable {
  const builder = new RequestTableBuilder(Array.isArray(requests) ? requests.length : undefined);
  for (const request of requests) builder.add(request);
  return builder.finish();
}

export function textAt(table: RequestTable, column: Uint32Array, row: number): string {
  return table.texts[column[row] as number] as string;
}

export function isOutside(table: RequestTable, row: number): boolean {
  return table.outside[row] === 1;
}

export function seatRequestAt(table: RequestTable, row: number): SeatRequest {
  return {
    vendor: textAt(table, table.vendor, row),
    feature: textAt(table, table.feature, row),
    user: textAt(table, table.user, row),
    clientHost: textAt(table, table.clientHost, row),
    clientAddress: textAt(table, table.clientAddress, row) || undefined,
    // As whole numbers, which need no box.
    seats: (table.seats[row] as number) | 0,
    groups: table.groupLists[table.groups[row] as number] as string[],
    queue: textAt(table, table.queue, row),
    project: textAt(table, table.project, row),
  };
}

export function requestAt(table: RequestTable, row: number): TimedRequest {
  const given = (column: Float64Array): number | undefined => (Number.isFinite(column[row]) ? column[row] : undefined);
  return {
    atMs: table.atMs[row] as number,
    ...seatRequestAt(table, row),
    queueMs: table.queueMs[row] as number,
    durationMs: given(table.durationMs),
    job: textAt(table, table.job, row) || undefined,
    priority: table.priority[row] || undefined,
    timeLimitMs: given(table.timeLimitMs),
    giveUpMs: given(table.giveUpMs),
    recordedWaitMs: given(table.recordedWaitMs),
    amendments: table.amendments?.get(row),
    outside: isOutside(table, row) || undefined,
    server: textAt(table, table.server, row) || undefined,
  };
}

/** One number for each vendor and feature in the table. */
export function poolCodeAt(table: RequestTable, row: number): number {
  return (table.vendor[row] as number) * table.texts.length + (table.feature[row] as number);
}

/** The rows in the order in which they arrive: by time, outside requests first, then input position. */
export function arrivalOrder({ atMs, outside, count }: RequestTable): Uint32Array {
  const compare = (a: number, b: number): number =>
    (atMs[a] as number) - (atMs[b] as number) || (outside[b] as number) - (outside[a] as number) || a - b;
  const order = new Uint32Array(count).map((_, row) => row);
  return order.every((row) => row === 0 || compare(row - 1, row) < 0) ? order : order.sort(compare);
}

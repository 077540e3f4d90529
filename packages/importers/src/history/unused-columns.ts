import { looksLikeTime } from "../table/find-layout.ts";
import { type ColumnMapping, type Field, plainName } from "./columns.ts";

/** Whole numbers that are plainly not seats. */
const OTHER_NUMBERS =
  /^(?:\d*|no|nr|row|line|index|unnamed\d*|\w*(?:id|version|port|code)|handle|year|month|week|hour|n?(?:cpus?|cores?|nodes?|gpus?)|mem\w*|番号|行)$/;
const COUNT = /^\d{1,9}(?:[.,]0+)?(?: ?\p{L}+)?$/u;
const SPAN_HEADER = /durat|dauer|dur[ée]e|elapsed|used?for|usage|length|時間/;

interface Column {
  name: string;
  index: number;
  filled: number;
  counts: number;
  times: number;
  hasSeveral: boolean;
}

/** Watches the columns that no field takes, for one that would change the answer if it were a field's. */
export class UnusedColumns {
  readonly #columns: Column[];
  readonly #lacksSeats: boolean;
  readonly #lacksEnd: boolean;

  /** A field that the mapping gives as empty is one that the user says the table lacks. */
  constructor(header: readonly string[], used: ReadonlySet<number>, mapping: ColumnMapping) {
    this.#columns = header.flatMap((name, index) =>
      used.has(index) ? [] : { name, index, filled: 0, counts: 0, times: 0, hasSeveral: false },
    );
    this.#lacksSeats = mapping.seats === undefined;
    this.#lacksEnd = mapping.end === undefined && mapping.duration === undefined;
  }

  see(cells: readonly string[]): void {
    for (const column of this.#columns) {
      const cell = cells[column.index];
      if (!cell) continue;
      column.filled++;
      if (this.#lacksEnd && looksLikeTime(cell.slice(0, 40))) column.times++;
      const count = this.#lacksSeats ? cell.normalize("NFKC") : "";
      if (!COUNT.test(count)) continue;
      column.counts++;
      column.hasSeveral ||= Number.parseInt(count, 10) > 1;
    }
  }

  /** Those that hold anything. */
  names(): string[] {
    return this.#columns.filter(({ filled }) => filled > 0).map(({ name }) => name);
  }

  /** The first field that has no column, while some could be its. */
  doubt(): { field: Extract<Field, "seats" | "end">; names: string[] } | undefined {
    const named = (fits: (column: Column) => boolean): string[] => this.#columns.filter(fits).map(({ name }) => name);
    const ends = named(
      ({ name, times, filled }) => times > filled / 2 || (filled > 0 && SPAN_HEADER.test(plainName(name))),
    );
    if (this.#lacksEnd && ends.length > 0) return { field: "end", names: ends };
    const seats = named(
      ({ name, counts, filled, hasSeveral }) =>
        hasSeveral && counts >= filled / 2 && !OTHER_NUMBERS.test(plainName(name)),
    );
    return seats.length > 0 ? { field: "seats", names: seats } : undefined;
  }
}

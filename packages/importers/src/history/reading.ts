import type { TextFile } from "../files/text-file.ts";
import { inFile } from "../import-error.ts";
import { messages } from "../messages.ts";
import { Zone } from "../time/zone.ts";
import { Warnings } from "../warnings.ts";
import { Demands } from "./demands.ts";
import { DrawnRequests } from "./drawn-requests.ts";
import type { HistoryOptions, OptionalFact } from "./history.ts";
import { Jobs } from "./jobs.ts";
import { LicenceNames } from "./licence-names.ts";
import { NodeNames } from "./node-names.ts";

const PROGRESS_STEP = 500_000;

/** What the readers of a history's files share. */
export class Reading {
  /** While a file is read, with what was said of that file. */
  options: HistoryOptions;
  readonly zone: Zone;
  readonly warnings: Warnings;
  readonly demands: Demands;
  readonly drawn: DrawnRequests;
  readonly jobs: Jobs;
  readonly licences: LicenceNames;
  readonly nodes = new NodeNames();
  /** The facts that some file records. */
  readonly facts = new Set<OptionalFact>();
  /** The defaults that stand in for what the files do not say, as sentences. */
  readonly assumed = new Set<string>();
  /** Of the file that is being read. Its lines end in `\n`. */
  text = "";
  readonly #size: number;
  #done = 0;
  #nextReport = PROGRESS_STEP;

  constructor(files: readonly TextFile[], options: HistoryOptions) {
    this.options = options;
    this.zone = new Zone(options.timeZone);
    this.warnings = new Warnings(messages[options.locale ?? "en"]);
    this.demands = new Demands(this.warnings);
    this.drawn = new DrawnRequests(options.pools, this.demands);
    this.jobs = new Jobs(this.demands, this.warnings);
    this.licences = new LicenceNames(options);
    this.#size = files.reduce((sum, { text }) => sum + text.length, 0);
  }

  /** Warnings and errors name the file meanwhile. */
  read<Result>({ name, text, answers }: TextFile, reader: () => Result): Result {
    const forAll = this.options;
    this.options = { ...forAll, ...answers, columns: { ...forAll.columns, ...answers?.columns } };
    this.text = text;
    this.warnings.file = name;
    const result = inFile(name, reader);
    this.warnings.file = "";
    this.options = forAll;
    this.advance(text.length);
    return result;
  }

  assume(sentence: string): void {
    const { file } = this.warnings;
    this.assumed.add(file === "" ? sentence : `${file}: ${sentence}`);
  }

  advance(length: number): void {
    this.#done += length;
    this.reached(0);
  }

  /** Reports how far into its text the reader is. */
  reached(offset: number): void {
    const done = this.#done + offset;
    if (done < this.#nextReport) return;
    this.#nextReport = done + PROGRESS_STEP;
    this.options.onProgress?.(done / this.#size);
  }
}

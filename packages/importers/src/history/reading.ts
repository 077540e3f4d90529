import type { Zone } from "../time/zone.ts";
import type { Warnings } from "../warnings.ts";
import type { Demands } from "./demands.ts";
import type { HistoryOptions, OptionalFact } from "./history.ts";
import type { LicenceNames } from "./licence-names.ts";

/** What each format's reader works with. */
export interface Reading {
  /** Its lines end in `\n`. */
  text: string;
  options: HistoryOptions;
  zone: Zone;
  warnings: Warnings;
  demands: Demands;
  licences: LicenceNames;
  /** Reports how far into the text the reader is. */
  reached(offset: number): void;
}

export interface ReadResult {
  missingFacts: OptionalFact[];
  denied: number;
}

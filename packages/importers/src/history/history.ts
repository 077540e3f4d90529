import type { Locale, PoolName } from "@usher/engine";
import type { DateOrder } from "../time/dates.ts";
import type { DurationUnit } from "../time/durations.ts";
import type { ImportWarning } from "../warnings.ts";
import type { ColumnMapping } from "./columns.ts";

export type HistoryFormat = "debug-log" | "sacct" | "csv";
export type OptionalFact = "clientHost" | "userGroups" | "queue" | "project";

/** Stands for a client host or vendor that the source does not give, since a request must have both. */
export const UNKNOWN = "unknown";

export interface HistoryRequest extends PoolName {
  atMs: number;
  user: string;
  clientHost: string;
  seats: number;
  durationMs: number;
  queueMs?: number;
  groups?: string[];
  queue?: string;
  project?: string;
  clientAddress?: string;
}

export interface HistoryOptions {
  /** The IANA zone of times that carry no offset. */
  timeZone: string;
  /** Dates a history that has no dates, unless `startDate` is given. */
  now: number;
  locale?: Locale;
  /** The inventory, in which a licence with no vendor is looked up by name. */
  pools?: readonly PoolName[];
  /** Vendors, and features where they differ, by licence name. These win over the inventory. */
  licences?: ReadonlyMap<string, { vendor: string; feature?: string }>;
  /** The vendor of every other licence that has none. */
  vendor?: string;
  columns?: ColumnMapping;
  dateOrder?: DateOrder;
  durationUnit?: DurationUnit;
  /** `YYYY-MM-DD`: the day on which a history without dates begins. */
  startDate?: string;
  /** Called now and then with the share of the text that has been read, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface HistorySource {
  format: HistoryFormat;
  timeZone: string;
  /** When the last request was made. */
  end: string;
  requests: number;
  /** Requests that were refused or queued in a debug log. */
  denied: number;
  linesNotUnderstood: number;
  pools: (PoolName & { requests: number; estimated: number; medianDurationMs: number })[];
  /** Licences whose requests carry the vendor `unknown`. */
  unknownVendors: string[];
  /** Whether "is in network" has anything to test. */
  hasAddresses: boolean;
}

export interface ImportedHistory {
  start: string;
  requests: HistoryRequest[];
  /** Today's counts are not those of the day on which the history began. */
  startEmpty: true;
  estimatedDurations: number;
  missingFacts: OptionalFact[];
  source: HistorySource;
  warnings: ImportWarning[];
}

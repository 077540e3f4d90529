import type { Locale, PoolName } from "@usher/engine";
import type { DateOrder } from "../time/dates.ts";
import type { DurationUnit } from "../time/durations.ts";
import type { ImportWarning } from "../warnings.ts";
import type { ColumnMapping } from "./columns.ts";

export type HistoryFormat = "debug-log" | "rlm-debug-log" | "rlm-report-log" | "sacct" | "lsb-acct" | "csv";

export const OPTIONAL_FACTS = ["clientHost", "userGroups", "queue", "project"] as const;
export type OptionalFact = (typeof OPTIONAL_FACTS)[number];

/** When a job asks for its seats: once it is eligible, where jobs wait for licences, or else as it starts. */
export const ASKS_AT = ["eligible", "start"] as const;
export type AsksAt = (typeof ASKS_AT)[number];

export interface AsksAtChoice {
  value: AsksAt;
  /** What the data says. */
  suggested: AsksAt;
  /** The jobs that waited over a minute, and those of them that found a licence fully used. */
  waited: number;
  waitedForLicences: number;
}

/** Given as a vendor, it says that a scheduler's resource is no licence. */
export const NOT_A_LICENCE = "-";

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
  job?: string;
  priority?: number;
  timeLimitMs?: number;
  giveUpMs?: number;
  recordedWaitMs?: number;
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
  /** Chosen from the data if left out. */
  asksAt?: AsksAt;
  columns?: ColumnMapping;
  /** From 1. Found if left out. */
  headerLine?: number;
  dateOrder?: DateOrder;
  durationUnit?: DurationUnit;
  /** `YYYY-MM-DD`: the day on which a history without dates begins. */
  startDate?: string;
  /** Called now and then with the share of the text that has been read, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface HistorySource {
  /** Of the first file that holds jobs, or else of the first log. */
  format: HistoryFormat;
  files: { name: string; format: HistoryFormat }[];
  timeZone: string;
  /** When the last request was made. */
  end: string;
  requests: number;
  /** Requests that were refused or queued in a log. */
  denied: number;
  /** Where the history has jobs that could have asked at either time. */
  asksAt?: AsksAtChoice;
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
  waiting: true;
  /** Today's counts are not those of the day on which the history began. */
  startEmpty: true;
  estimatedDurations: number;
  missingFacts: OptionalFact[];
  source: HistorySource;
  warnings: ImportWarning[];
}

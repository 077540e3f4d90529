import type { Coverage, Draw, Locale, PoolName } from "@usher/engine";
import type { ReportedInventory } from "../status/inventory.ts";
import type { ServerAddress } from "../status/same-server.ts";
import type { DateOrder } from "../time/dates.ts";
import type { DurationUnit } from "../time/durations.ts";
import type { ImportWarning } from "../warnings.ts";
import type { ColumnMapping } from "./columns.ts";

export type HistoryFormat = "status" | "debug-log" | "rlm-debug-log" | "rlm-report-log" | "sacct" | "lsb-acct" | "csv";

export const OPTIONAL_FACTS = ["clientHost", "userGroups", "queue", "project"] as const;
export type OptionalFact = (typeof OPTIONAL_FACTS)[number];

/** When a job asks for its seats: once it is eligible, where jobs wait for licences, or else as it starts. */
export const ASKS_AT = ["eligible", "start"] as const;
export type AsksAt = (typeof ASKS_AT)[number];

/** Whose checkouts logs or tables show, where nothing beside them tells. Rules decide only those of jobs. */
export const SOURCES = ["jobs", "desktops"] as const;
export type Source = (typeof SOURCES)[number];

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
  outside?: true;
  /** `host:port` of the report that showed it. */
  server?: string;
}

export interface HistoryOptions {
  /** The IANA zone of times that carry no offset. */
  timeZone: string;
  /** Dates a history that has no dates, unless `startDate` is given. */
  now: number;
  locale?: Locale;
  /** The inventory, in which a licence with no vendor is looked up by name, and which tells of suites and tokens. */
  pools?: readonly (PoolName & {
    servers?: readonly (ServerAddress & { total?: number })[];
    draws?: readonly Draw[];
  })[];
  source?: Source;
  /** The server of status reports that name none. */
  server?: ServerAddress;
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

/** Of a history of saved status reports. */
export interface ReportSeries {
  reports: number;
  /** Reports that are gaps. */
  unread: number;
  intervalMs: number;
  /** Each feature as it was last reported. */
  inventory: Pick<ReportedInventory, "pools" | "servers">;
}

export interface HistorySource {
  /** Of the first file that holds jobs, or else of the first. */
  format: HistoryFormat;
  files: { name: string; format: HistoryFormat }[];
  timeZone: string;
  /** When the last request was made. */
  end: string;
  requests: number;
  /** Those of them that are outside requests. */
  outside: number;
  /** Where the files leave it to the `source` option. */
  shows?: Source;
  series?: ReportSeries;
  /** The first requests. */
  sample: HistoryRequest[];
  /** The defaults that stand in for what the files do not say, as sentences. */
  assumed: string[];
  /** Requests that were refused or queued in a log. */
  denied: number;
  /** Where the history has jobs that could have asked at either time. */
  asksAt?: AsksAtChoice;
  linesNotUnderstood: number;
  pools: (PoolName & { requests: number; estimated: number; medianDurationMs: number; peak: number })[];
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
  coverage: Coverage;
  source: HistorySource;
  warnings: ImportWarning[];
}

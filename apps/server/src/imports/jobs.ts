import type { Locale, Rule } from "@usher/engine";
import {
  type HistoryOptions,
  ImportError,
  type ImportedHistory,
  importMessages,
  type LocatedServer,
  parseHistory,
  parseInventory,
  parseStatus,
  type Question,
  type ServerAddress,
  untestedRules,
  untestedRulesWarning,
} from "@usher/importers";
import { type PackedWorkload, packWorkload } from "../simulation/workload-codec.ts";

export interface StatusInput {
  locale: Locale;
  server?: ServerAddress;
}

export interface HistoryInput extends HistoryOptions {
  locale: Locale;
  rules: readonly Rule[];
}

export type HistorySummary = Omit<ImportedHistory, "requests">;
type JsonBytes = Uint8Array<ArrayBuffer>;

const jsonBytes = (value: unknown): JsonBytes => new TextEncoder().encode(JSON.stringify(value));

function readHistory(text: string, input: HistoryInput): ImportedHistory {
  const history = parseHistory(text, input);
  const untested = untestedRules(input.rules, history);
  if (untested.length > 0) history.warnings.push(untestedRulesWarning(untested, input.locale));
  return history;
}

/** Large answers leave as bytes, so that the server's own thread neither builds nor serialises them. */
const JOBS = {
  inventory: (text: string, input: StatusInput): JsonBytes => jsonBytes(parseInventory(text, input)),
  status: (text: string, input: StatusInput): LocatedServer[] => parseStatus(text, input).servers,
  history: (text: string, input: HistoryInput): JsonBytes => jsonBytes(readHistory(text, input)),
  async workload(text: string, input: HistoryInput): Promise<{ packed: PackedWorkload; summary: HistorySummary }> {
    const { requests, ...summary } = readHistory(text, input);
    const { unknownVendors } = summary.source;
    if (unknownVendors.length > 0) {
      const message = importMessages[input.locale].needsLicences(unknownVendors.slice(0, 20));
      throw new ImportError("NeedsAnswer", message, "licences", unknownVendors);
    }
    return { packed: await packWorkload({ ...summary, requests }), summary };
  },
};

export type JobKind = keyof typeof JOBS;
export type JobInput<Kind extends JobKind> = Parameters<(typeof JOBS)[Kind]>[1];
export type JobResult<Kind extends JobKind> = Awaited<ReturnType<(typeof JOBS)[Kind]>>;

export interface Job<Kind extends JobKind = JobKind> {
  kind: Kind;
  bytes: Uint8Array;
  input: JobInput<Kind>;
}

export interface Refusal {
  code: string;
  message: string;
  question?: Question;
  names?: string[];
}

/** Plain data, since an error loses its class and fields between threads. */
export type JobOutcome<Kind extends JobKind = JobKind> = { result: JobResult<Kind> } | { refusal: Refusal };

export async function doJob<Kind extends JobKind>({ kind, bytes, input }: Job<Kind>): Promise<JobOutcome<Kind>> {
  try {
    return { result: (await JOBS[kind](new TextDecoder().decode(bytes), input as HistoryInput)) as JobResult<Kind> };
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    return { refusal: { code: error.code, message: error.message, question: error.question, names: error.names } };
  }
}

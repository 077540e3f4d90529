import type { Locale, PolicySet, Pool } from "@usher/engine";
import {
  addDesktopGroups,
  type HistoryOptions,
  historyJson,
  ImportError,
  type ImportedHistory,
  type ImportedOptions,
  type ImportWarning,
  importMessages,
  mergeInventory,
  mergeWarnings,
  type OptionsImport,
  parseHistory,
  parseInventory,
  parseOptions,
  type ServerAddress,
  type TextFile,
  untestedRules,
  untestedRulesWarning,
} from "@usher/importers";
import { Problem } from "../http/problem.ts";
import { type PackedWorkload, packWorkload } from "../simulation/workload-codec.ts";
import { ANSWER_LIMIT_MB, HISTORY_LIMIT_MB, OPTIONS_LIMIT_MB, STATUS_LIMIT_MB } from "./limits.ts";
import { type PackedServer, type PollInput, packPoll } from "./poll-task.ts";
import { filesInUpload, type Upload, unpackFiles } from "./unpack.ts";

export interface ImportContext {
  policy(revision: number): Promise<PolicySet>;
  /** Spares a file that is refused, or that needs no rules, the wait for them. */
  pools(revision: number): Promise<Pool[]>;
  groupsOf(users: string[]): Promise<Map<string, string[]>>;
  reportProgress(share: number): void;
}

/** An upload, and the policy and time to read it against. */
export interface ImportInput extends Upload {
  revision: number;
  now: number;
}

type HistoryInput = ImportInput & Omit<HistoryOptions, "pools" | "onProgress">;
export type HistorySummary = Omit<ImportedHistory, "requests">;
/** `revision` is that of the policy which the edits were made from. */
export type OptionsAnswer = ImportedOptions & { revision: number };
type JsonBytes = Uint8Array<ArrayBuffer>;

const STATUSES: Partial<Record<ImportError["code"], 400 | 413>> = { MalformedFile: 400, TooLarge: 413 };
const MOST_NAMES_QUOTED = 20;

function refusal({ code, message, question, file, field }: ImportError, members?: object): Problem {
  const errors = [{ path: question ?? "", message }];
  return new Problem(STATUSES[code] ?? 422, code, message, { errors, question, file, field, ...members });
}

export async function refusing<Result>(read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof ImportError ? refusal(error) : error;
  }
}

function readUpload<Result>(upload: Upload, limitMb: number, parse: (files: TextFile[]) => Result): Promise<Result> {
  return refusing(async () => parse(unpackFiles(await filesInUpload(upload), limitMb, upload.locale)));
}

async function readHistory(input: HistoryInput, context: ImportContext): Promise<ImportedHistory> {
  const pools = await context.pools(input.revision);
  const options = { ...input, pools, onProgress: context.reportProgress };
  const history = await readUpload(input, HISTORY_LIMIT_MB, (files) => parseHistory(files, options));
  await addDesktopGroups(history, context.groupsOf, input.locale);
  const { rules, reservations } = await context.policy(input.revision);
  const untested = untestedRules([...rules, ...reservations], history);
  if (untested.length > 0) history.warnings.push(untestedRulesWarning(untested, input.locale));
  return history;
}

/** Large answers leave as bytes, so that the server's own thread neither builds nor serialises them. */
function encodeJson(pieces: Iterable<string>, locale: Locale): JsonBytes {
  const encoded: Buffer[] = [];
  let size = 0;
  for (const piece of pieces) {
    size += piece.length;
    if (size > ANSWER_LIMIT_MB * 2 ** 20) throw new Problem(413, "TooLarge", importMessages[locale].answerTooLarge);
    encoded.push(Buffer.from(piece));
  }
  return Buffer.concat(encoded);
}

/** A stored workload is replayed by people who never saw its warnings, so nothing in it may be a guess. */
function requireNoGuess(warnings: ImportWarning[], unknownVendors: string[], locale: Locale): void {
  const wording = importMessages[locale];
  if (warnings.some(({ code }) => code === "AssumedStartDate")) {
    throw refusal(new ImportError("NeedsAnswer", wording.needsStartDate, "startDate"));
  }
  if (unknownVendors.length === 0) return;
  const message = wording.needsLicences(unknownVendors.slice(0, MOST_NAMES_QUOTED));
  throw refusal(new ImportError("NeedsAnswer", message, "licences"), { names: unknownVendors });
}

export const tasks = {
  poll: (input: PollInput): Promise<PackedServer[]> => refusing(() => packPoll(input)),

  async inventory(input: ImportInput & { server?: ServerAddress }, context: ImportContext): Promise<JsonBytes> {
    const pools = await context.pools(input.revision);
    const inventory = await readUpload(input, STATUS_LIMIT_MB, (files) => parseInventory(files, input));
    // Only a feature that is in the inventory can be missing or older.
    const known = new Set(pools.map(({ feature }) => feature));
    const reported = { ...inventory, pools: inventory.pools.filter(({ feature }) => known.has(feature)) };
    inventory.warnings.push(...mergeWarnings(mergeInventory(pools, reported).changes, input.locale));
    return encodeJson([JSON.stringify(inventory)], input.locale);
  },

  async options(input: ImportInput & Omit<OptionsImport, "current">, context: ImportContext): Promise<JsonBytes> {
    const { revision, locale } = input;
    const current = await context.policy(revision);
    const imported = await readUpload(input, OPTIONS_LIMIT_MB, ([file, ...others]) => {
      if (!file || others.length > 0) throw new ImportError("NotAnOptionsFile", importMessages[locale].oneOptionsFile);
      return parseOptions(file.text, { ...input, current });
    });
    return encodeJson([JSON.stringify({ revision, ...imported } satisfies OptionsAnswer)], locale);
  },

  async history(input: HistoryInput & { withRequests: boolean }, context: ImportContext): Promise<JsonBytes> {
    const history = await readHistory(input, context);
    const pieces = input.withRequests ? historyJson(history) : [JSON.stringify({ ...history, requests: undefined })];
    return encodeJson(pieces, input.locale);
  },

  async workload(
    input: HistoryInput,
    context: ImportContext,
  ): Promise<{ packed: PackedWorkload; summary: HistorySummary }> {
    const { requests, ...summary } = await readHistory(input, context);
    requireNoGuess(summary.warnings, summary.source.unknownVendors, input.locale);
    return { packed: await packWorkload({ ...summary, requests }), summary };
  },
};

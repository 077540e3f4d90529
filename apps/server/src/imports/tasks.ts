import type { Locale, Reservation, Rule } from "@usher/engine";
import {
  type HistoryOptions,
  historyJson,
  ImportError,
  type ImportedHistory,
  importMessages,
  type LocatedServer,
  parseHistory,
  parseInventory,
  parseStatus,
  type ServerAddress,
  untestedRules,
  untestedRulesWarning,
} from "@usher/importers";
import { Problem } from "../http/problem.ts";
import { type PackedWorkload, packWorkload } from "../simulation/workload-codec.ts";
import { ANSWER_LIMIT_MB } from "./limits.ts";

interface StatusInput {
  body: Uint8Array;
  locale: Locale;
  server?: ServerAddress;
}

export interface HistoryInput extends HistoryOptions {
  body: Uint8Array;
  locale: Locale;
  /** With the reservations. */
  rules: readonly (Rule | Reservation)[];
}

export type HistorySummary = Omit<ImportedHistory, "requests">;
type JsonBytes = Uint8Array<ArrayBuffer>;

const MOST_NAMES_QUOTED = 20;

function problemOf({ code, message, question }: ImportError, names?: string[]): Problem {
  return new Problem(422, code, message, { errors: [{ path: question ?? "", message }], question, names });
}

function read<Input extends { body: Uint8Array }, Result>(
  parse: (text: string, input: Input) => Result,
  input: Input,
): Result {
  try {
    return parse(new TextDecoder().decode(input.body), input);
  } catch (error) {
    throw error instanceof ImportError ? problemOf(error) : error;
  }
}

function readHistory(input: HistoryInput): ImportedHistory {
  const history = read(parseHistory, input);
  const untested = untestedRules(input.rules, history);
  if (untested.length > 0) history.warnings.push(untestedRulesWarning(untested, input.locale));
  return history;
}

/** Large answers leave as bytes, so that the server's own thread neither builds nor serialises them. */
function bytesOf(pieces: Iterable<string>, locale: Locale): JsonBytes {
  const encoded: Buffer[] = [];
  let size = 0;
  for (const piece of pieces) {
    size += piece.length;
    if (size > ANSWER_LIMIT_MB * 2 ** 20) throw new Problem(413, "TooLarge", importMessages[locale].answerTooLarge);
    encoded.push(Buffer.from(piece));
  }
  return Buffer.concat(encoded);
}

export const tasks = {
  status: (input: StatusInput): LocatedServer[] => read(parseStatus, input).servers,
  inventory: (input: StatusInput): JsonBytes => bytesOf([JSON.stringify(read(parseInventory, input))], input.locale),
  history: (input: HistoryInput): JsonBytes => bytesOf(historyJson(readHistory(input)), input.locale),

  async workload(input: HistoryInput): Promise<{ packed: PackedWorkload; summary: HistorySummary }> {
    const { requests, ...summary } = readHistory(input);
    // A stored workload is replayed by people who never saw these warnings, so nothing in it may be a guess.
    const wording = importMessages[input.locale];
    if (summary.warnings.some(({ code }) => code === "AssumedStartDate")) {
      throw problemOf(new ImportError("NeedsAnswer", wording.needsStartDate, "startDate"));
    }
    const { unknownVendors } = summary.source;
    if (unknownVendors.length > 0) {
      const message = wording.needsLicences(unknownVendors.slice(0, MOST_NAMES_QUOTED));
      throw problemOf(new ImportError("NeedsAnswer", message, "licences"), unknownVendors);
    }
    return { packed: await packWorkload({ ...summary, requests }), summary };
  },
};

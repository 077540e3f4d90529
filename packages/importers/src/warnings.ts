import { quote } from "./files/secrets.ts";
import type { Wording } from "./messages.ts";

export type WarningCode =
  | "LineNotUnderstood"
  | "MoreWarnings"
  | "ServerDown"
  | "TriadMemberDown"
  | "VendorDown"
  | "FeatureError"
  | "Uncounted"
  | "Untried"
  | "Draws"
  | "RepeatedFeature"
  | "UnknownVendor"
  | "UnknownServer"
  | "UnknownPort"
  | "InactiveLicence"
  | "MissingFeature"
  | "OlderReport"
  | "LineNotUsed"
  | "SeveralServers"
  | "UnknownPool"
  | "ListInUse"
  | "AsksAt"
  | "JobsNotAsking"
  | "NotLicences"
  | "Desktops"
  | "ReportNotRead"
  | "ReportInterval"
  | "Gaps"
  | "UnexplainedSeats"
  | "TotalChanged"
  | "UnusedColumns"
  | "DeniedBesideCheckout"
  | "AddOrReplace"
  | "Overlap"
  | "DatedByNeighbour"
  | "OwnTimeZone"
  | "NotAllowed"
  | "OverMax"
  | "AssumedStartDate"
  | "ClockWentBack"
  | "UnmatchedCheckins"
  | "Unsupported"
  | "EstimatedDurations"
  | "MissingFacts"
  | "UntestedRules";

export interface ImportWarning {
  code: WarningCode;
  message: string;
  /** Where the import has named files, the one that this is about. */
  file?: string;
  /** From 1, for a warning about one line. */
  line?: number;
  text?: string;
}

const MAX_LISTED = 1_000;

/** Lists the first thousand warnings of each code, and counts the rest. */
export class Warnings {
  readonly wording: Wording;
  /** The name of the file that is being read. */
  file = "";
  readonly #listed: ImportWarning[] = [];
  readonly #counts = new Map<WarningCode, number>();
  #unlisted = 0;

  constructor(wording: Wording) {
    this.wording = wording;
  }

  add(code: WarningCode, message: string, place?: { line: number; text?: string }): void {
    const count = this.count(code) + 1;
    this.#counts.set(code, count);
    if (count > MAX_LISTED) this.#unlisted++;
    else if (this.file === "") this.#listed.push({ code, message, ...place });
    else this.#listed.push({ code, message: `${this.file}: ${message}`, file: this.file, ...place });
  }

  notUnderstood(line: number, text: string, cause?: string): void {
    this.add("LineNotUnderstood", this.wording.lineNotUnderstood(line, cause), { line, text: quote(text) });
  }

  count(code: WarningCode): number {
    return this.#counts.get(code) ?? 0;
  }

  list(): ImportWarning[] {
    if (this.#unlisted === 0) return this.#listed;
    return [...this.#listed, { code: "MoreWarnings", message: this.wording.moreWarnings(this.#unlisted) }];
  }
}

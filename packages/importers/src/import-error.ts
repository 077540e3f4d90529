import type { Wording } from "./messages.ts";

/** An option whose value the text leaves open, and which the user has to give. */
export type Question = "columns" | "dateOrder" | "durationUnit" | "startDate" | "licences";

export type ImportErrorCode = "NotAReport" | "NotAHistory" | "NoRequests" | "TooManyRequests" | "NeedsAnswer";

export class ImportError extends Error {
  readonly code: ImportErrorCode;
  readonly question: Question | undefined;

  constructor(code: ImportErrorCode, message: string, question?: Question) {
    super(message);
    this.code = code;
    this.question = question;
  }
}

export function unrecognised(code: "NotAReport" | "NotAHistory", text: string, wording: Wording): ImportError {
  const message = code === "NotAReport" ? wording.notAReport : wording.notAHistory;
  return new ImportError(code, text.includes("\0") ? `${message} ${wording.notUtf8}` : message);
}

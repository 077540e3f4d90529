/** An option whose value the text leaves open, and which the user has to give. */
export type Question = "encoding" | "columns" | "dateOrder" | "durationUnit" | "startDate" | "licences";

export type ImportErrorCode =
  | "NotText"
  | "NotAReport"
  | "NotAHistory"
  | "NotAnOptionsFile"
  | "NoRequests"
  | "TooManyRequests"
  | "TooLarge"
  | "NeedsAnswer";

export class ImportError extends Error {
  readonly code: ImportErrorCode;
  readonly question: Question | undefined;

  constructor(code: ImportErrorCode, message: string, question?: Question) {
    super(message);
    this.code = code;
    this.question = question;
  }
}

/** Names the file in whatever refusal comes of reading it. */
export function inFile<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof ImportError && name !== "") error.message = `${name}: ${error.message}`;
    throw error;
  }
}

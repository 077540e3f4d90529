/** An option whose value the text leaves open, and which the user has to give. */
export type Question = "encoding" | "columns" | "dateOrder" | "durationUnit" | "startDate" | "licences" | "server";

export type ImportErrorCode =
  | "InvalidInput"
  | "MalformedFile"
  | "NotText"
  | "NotAReport"
  | "NotAHistory"
  | "NotAnOptionsFile"
  | "NoRequests"
  | "TooLarge"
  | "NeedsAnswer";

export class ImportError extends Error {
  readonly code: ImportErrorCode;
  readonly question: Question | undefined;
  /** Where the import has named files, the one that this is about. */
  file: string | undefined;
  /** For the question `columns`: the field that is in doubt, where it is one. */
  field: string | undefined;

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
    if (error instanceof ImportError && name !== "") {
      error.message = `${name}: ${error.message}`;
      error.file = name;
    }
    throw error;
  }
}

import type { Locale } from "@usher/engine";
import type { ColumnMapping } from "../history/columns.ts";
import { ImportError } from "../import-error.ts";
import { normaliseText } from "../lines.ts";
import { messages, type Wording } from "../messages.ts";
import type { ServerAddress } from "../status/same-server.ts";
import type { DateOrder } from "../time/dates.ts";
import type { DurationUnit } from "../time/durations.ts";

/** What the user has said of one file. It goes before what they said of all. */
export interface FileAnswers {
  columns?: ColumnMapping;
  headerLine?: number;
  dateOrder?: DateOrder;
  durationUnit?: DurationUnit;
  server?: ServerAddress;
}

/** One of the files of an import. A text that was pasted or posted on its own has an empty name. */
export interface TextFile {
  name: string;
  text: string;
  answers?: FileAnswers;
}

/** Rotation leaves empty logs, which are no reason to refuse the rest. */
export function withoutEmptyFiles(files: readonly TextFile[]): readonly TextFile[] {
  const filled = files.filter(({ text }) => /\S/.test(text));
  return filled.length > 0 ? filled : files;
}

/** With their lines ending in `\n`. */
export function normaliseFiles(input: string | readonly TextFile[]): TextFile[] {
  const files = typeof input === "string" ? [{ name: "", text: input }] : input;
  return withoutEmptyFiles(files).map((file) => ({ ...file, text: normaliseText(file.text) }));
}

const SIGNATURES: [keyof Wording["otherKinds"], RegExp][] = [
  ["spreadsheetOrZip", /^(?:504b0304|d0cf11e0)/],
  ["archive", /^(?:425a683.3141|fd377a585a|28b52ffd|377abcaf|.{514}7573746172)/],
  ["pdf", /^255044462d/],
  ["picture", /^(?:89504e47|ffd8ff)/],
];

export interface Decoding {
  /** A label that `TextDecoder` knows. UTF-8 if left out. */
  encoding?: string;
  /** The bytes are only the beginning of a file, and may stop within a character. */
  isHead?: boolean;
  locale?: Locale;
}

/** Refuses bytes that are not text in the encoding: a guess would merge `müller` and `möller`. */
export function decodeText(bytes: Uint8Array, { encoding = "utf-8", isHead, locale = "en" }: Decoding = {}): string {
  const wording = messages[locale];
  const start = Array.from(bytes.subarray(0, 262), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const [kind] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  if (kind) throw new ImportError("NotText", wording.unreadKind(wording.otherKinds[kind]));
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 and 22 read Windows-1252 as Latin-1.
    return decoder.decode(bytes, { stream: isHead || decoder.encoding === "windows-1252" });
  } catch {
    // No text has these control characters, but for UTF-16, which begins with its mark.
    const isBinary = !/^(?:fffe|feff)/.test(start) && bytes.subarray(0, 4_096).some((byte) => byte < 8);
    if (isBinary) throw new ImportError("NotText", wording.unreadKind(wording.otherKinds.binary));
    throw new ImportError("NeedsAnswer", wording.needsEncoding(encoding.toUpperCase()), "encoding");
  }
}

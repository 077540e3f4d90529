import { gunzipSync } from "node:zlib";
import { type Locale, validate } from "@usher/engine";
import {
  decodeText,
  type FileAnswers,
  fileAnswersSchema,
  ImportError,
  importMessages,
  inFile,
  type TextFile,
} from "@usher/importers";
import { MOST_FILES } from "./limits.ts";

export interface PackedFile {
  name: string;
  bytes: Uint8Array;
  encoding?: string;
  answers?: FileAnswers;
}

export interface Upload {
  body: Uint8Array;
  contentType?: string;
  encoding?: string;
  locale: Locale;
}

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The files' text. Unpacking stops as soon as they pass the limit together. */
export function unpackFiles(files: readonly PackedFile[], limitMb: number, locale: Locale = "en"): TextFile[] {
  const wording = importMessages[locale];
  if (files.length === 0) throw new ImportError("InvalidInput", wording.fileCount(MOST_FILES));
  if (files.length > MOST_FILES) throw new ImportError("TooLarge", wording.fileCount(MOST_FILES));
  const tooLarge = (): ImportError => new ImportError("TooLarge", wording.tooLarge(limitMb));
  let room = limitMb * 2 ** 20;

  function gunzip(bytes: Uint8Array): Uint8Array {
    try {
      return gunzipSync(bytes, { maxOutputLength: Math.max(1, room), chunkSize: 2 ** 20 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
      throw new ImportError("NotText", wording.brokenGzip);
    }
  }

  return files.map(({ name, bytes, encoding, answers }) =>
    inFile(name, () => {
      const unpacked = isGzip(bytes) ? gunzip(bytes) : bytes;
      room -= unpacked.length;
      if (room < 0) throw tooLarge();
      return { name, answers, text: decodeText(unpacked, { encoding, locale }) };
    }),
  );
}

function readAnswers(part: unknown, locale: Locale): Map<string, FileAnswers> {
  try {
    const checked = validate(fileAnswersSchema, JSON.parse(String(part ?? "{}")), locale);
    if (!checked.ok) throw new Error(checked.errors.map(({ path, message }) => `${path}: ${message}`)[0]);
    return new Map(Object.entries(checked.value));
  } catch (error) {
    throw new ImportError("InvalidInput", importMessages[locale].badAnswers((error as Error).message));
  }
}

/** The body itself, or the parts of a multipart one. A part's own charset goes before the import's encoding. */
export async function filesInUpload({ body, contentType = "", encoding, locale }: Upload): Promise<PackedFile[]> {
  if (!/^multipart\/form-data/i.test(contentType)) return [{ name: "", bytes: body, encoding }];
  const response = new Response(body as Uint8Array<ArrayBuffer>, { headers: { "Content-Type": contentType } });
  const form = await response.formData().catch(() => {
    throw new ImportError("MalformedFile", importMessages[locale].brokenForm);
  });
  const answers = readAnswers(form.get("answers"), locale);
  form.delete("answers");
  const files = await Promise.all(
    [...form].slice(0, MOST_FILES + 1).map(async ([field, part]) =>
      typeof part === "string"
        ? { name: field.slice(0, 200), bytes: Buffer.from(part) }
        : {
            name: part.name.slice(0, 200),
            bytes: new Uint8Array(await part.arrayBuffer()),
            encoding: /charset=([\w-]+)/.exec(part.type)?.[1] ?? encoding,
          },
    ),
  );
  return files.map((file) => ({ ...file, answers: answers.get(file.name) }));
}

import { validate } from "@usher/engine";
import { encodingSchema, FIELDS, fileAnswersSchema, ImportError, type Question, type TextFile } from "@usher/importers";
import { HISTORY_LIMIT_MB, unpackFiles } from "@usher/server/offline";
import { errorList, printable } from "../output/print.ts";
import { type Input, readInput } from "./read-input.ts";

export const REMEDIES: Record<Question, string> = {
  encoding: "Use --encoding NAME.",
  columns: `Use --column FIELD=HEADER, where FIELD is one of: ${FIELDS.join(", ")}. An empty HEADER says that there is none. --header-line N moves the header.`,
  dateOrder: "Use --date-order day-first or --date-order month-first.",
  durationUnit: "Use --duration-unit with milliseconds, seconds, minutes or hours.",
  startDate: "Use --start-date YYYY-MM-DD.",
  licences: "Use --vendor or --licence.",
  server: "Use --for FILE:server=HOST:PORT for each.",
};

const OF_ONE_FILE: Partial<Record<Question, string>> = {
  columns: "column.FIELD=HEADER",
  dateOrder: "dateOrder=ORDER",
  durationUnit: "durationUnit=UNIT",
};

/** Gives each file what `--for FILE:SETTING=VALUE` says of it. */
export function withAnswers(files: readonly TextFile[], entries: readonly string[] = []): TextFile[] {
  const settings: Record<string, Record<string, string>> = Object.create(null);
  for (const entry of entries) {
    const [, named = "", setting = "", value = ""] = /^(.+?):([\w.]+)=(.*)$/s.exec(entry) ?? [];
    const file = named === "" ? undefined : files.find(({ name }) => name === named || name === "");
    if (!file) throw new Error(printable(`--for ${entry}: write FILE:SETTING=VALUE, with one of the files given.`));
    settings[file.name] = { ...settings[file.name], [setting]: value };
  }
  const checked = validate(fileAnswersSchema, settings);
  if (!checked.ok) throw new Error(errorList("--for is not valid.", checked.errors));
  const answers = new Map(Object.entries(checked.value));
  return files.map((file) => ({ ...file, answers: answers.get(file.name) ?? file.answers }));
}

/** A reader's refusal names the flag that puts it right. */
export function withRemedies<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    const { message, question, file } = error;
    const forOne = file && question && OF_ONE_FILE[question];
    const remedies = [
      question && REMEDIES[question],
      forOne && printable(`For that file alone: --for ${file}:${forOne}`),
    ];
    throw new Error([printable(message), ...remedies].filter(Boolean).join("\n"));
  }
}

/** The text of files that may be gzipped. One file alone goes unnamed in messages. */
export function unpackInputs(inputs: readonly Input[], encoding: string | undefined): TextFile[] {
  const checked = validate(encodingSchema, encoding);
  if (!checked.ok) throw new Error(`--encoding: ${checked.errors[0]?.message}`);
  const files = inputs.map(({ name, bytes }) => ({ name: inputs.length > 1 ? name : "", bytes, encoding }));
  return withRemedies(() => unpackFiles(files, HISTORY_LIMIT_MB));
}

export async function readFiles(paths: readonly string[], encoding: string | undefined): Promise<TextFile[]> {
  const inputs: Input[] = [];
  let size = 0;
  for (const path of paths) {
    // The rest need not be read to know that they are too much.
    if (size > HISTORY_LIMIT_MB * 2 ** 20) break;
    const input = await readInput(path, HISTORY_LIMIT_MB);
    size += input.bytes.length;
    inputs.push(input);
  }
  return unpackInputs(inputs, encoding);
}

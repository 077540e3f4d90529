import { type PoolName, validate } from "@usher/engine";
import {
  FIELDS,
  historyOptions,
  historySettingsSchema,
  ImportError,
  type ImportedHistory,
  parseHistory,
  type Question,
} from "@usher/importers";
import { readTimeZone } from "@usher/server/config.ts";
import { printable } from "../output/print.ts";
import { progressBar } from "../output/progress.ts";
import type { HistoryFlags } from "./history-flags.ts";

const REMEDIES: Record<Question, string> = {
  columns: `Use --column FIELD=HEADER, where FIELD is one of: ${FIELDS.join(", ")}.`,
  dateOrder: "Use --date-order day-first or --date-order month-first.",
  durationUnit: "Use --duration-unit with milliseconds, seconds, minutes or hours.",
  startDate: "Use --start-date YYYY-MM-DD.",
  licences: "Use --vendor or --licence.",
};

function settingsOf({
  timeZone,
  vendor,
  licence,
  column = [],
  dateOrder,
  durationUnit,
  startDate,
}: HistoryFlags): object {
  const columns = column.map((entry) => {
    const [, field, header] = /^([^=]*)=(.*)$/s.exec(entry) ?? [];
    if (!FIELDS.some((known) => known === field)) throw new Error(`"${entry}" names no field. ${REMEDIES.columns}`);
    return [`column.${field}`, header];
  });
  return {
    timeZone,
    vendor,
    licences: licence?.join(","),
    dateOrder,
    durationUnit,
    startDate,
    ...Object.fromEntries(columns),
  };
}

function flagOf(setting: string): string {
  return `--${setting.replace(/s$|\..*/, "").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Reads a history with a progress bar. An error names the flag that puts it right. */
export function readHistory(text: string, flags: HistoryFlags, pools: readonly PoolName[] = []): ImportedHistory {
  const settings = validate(historySettingsSchema, settingsOf(flags));
  if (!settings.ok)
    throw new Error(settings.errors.map(({ path, message }) => `${flagOf(path)}: ${message}`).join("\n"));
  const bar = progressBar("Reading");
  const timeZone = settings.value.timeZone ?? readTimeZone(process.env.TZ);
  try {
    return parseHistory(
      text,
      historyOptions(settings.value, { timeZone, now: Date.now(), pools, onProgress: bar.update }),
    );
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    throw new Error(`${printable(error.message)}${error.question ? `\n${REMEDIES[error.question]}` : ""}`);
  } finally {
    bar.clear();
  }
}

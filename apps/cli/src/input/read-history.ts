import { validate } from "@usher/engine";
import {
  FIELDS,
  type HistoryOptions,
  historyOptions,
  historySettingsSchema,
  type ImportedHistory,
  parseHistory,
  type TextFile,
} from "@usher/importers";
import { readTimeZone } from "@usher/server/config";
import { progressBar } from "../output/progress.ts";
import type { HistoryFlags } from "./history-flags.ts";
import { REMEDIES, withAnswers, withRemedies } from "./read-files.ts";

function asSettings(flags: HistoryFlags): object {
  const { timeZone, vendor, licence, column = [], asksAt, headerLine, dateOrder, durationUnit, startDate } = flags;
  const columns = column.map((entry) => {
    const [, field, header] = /^([^=]*)=(.*)$/s.exec(entry) ?? [];
    if (!FIELDS.some((known) => known === field)) throw new Error(`"${entry}" names no field. ${REMEDIES.columns}`);
    return [`column.${field}`, header];
  });
  const licences = licence?.join(",");
  const settings = {
    timeZone,
    source: flags.source,
    server: flags.server,
    vendor,
    licences,
    asksAt,
    headerLine,
    dateOrder,
    durationUnit,
    startDate,
  };
  return { ...settings, ...Object.fromEntries(columns) };
}

function flagName(setting: string): string {
  return `--${setting.replace(/s$|\..*/, "").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function checkHistoryFlags(flags: HistoryFlags): HistoryOptions {
  const settings = validate(historySettingsSchema, asSettings(flags));
  if (!settings.ok) {
    throw new Error(settings.errors.map(({ path, message }) => `${flagName(path)}: ${message}`).join("\n"));
  }
  const timeZone = settings.value.timeZone ?? readTimeZone(process.env.TZ);
  return historyOptions(settings.value, { timeZone, now: Date.now() });
}

/** Reads a history with a progress bar. */
export function readHistory(
  files: readonly TextFile[],
  flags: HistoryFlags,
  pools: HistoryOptions["pools"] = [],
): ImportedHistory {
  const options = checkHistoryFlags(flags);
  const answered = withAnswers(files, flags.for);
  const bar = progressBar("Reading");
  try {
    return withRemedies(() => parseHistory(answered, { ...options, pools, onProgress: bar.update }));
  } finally {
    bar.clear();
  }
}

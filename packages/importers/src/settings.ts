import { nameSchema, textSchema, timeZoneSchema, translated } from "@usher/engine";
import * as z from "zod";
import type { FileAnswers } from "./files/text-file.ts";
import { type ColumnMapping, FIELDS, type Field } from "./history/columns.ts";
import { ASKS_AT, type HistoryOptions, SOURCES } from "./history/history.ts";
import { messages } from "./messages.ts";
import { parseServerAddress } from "./status/same-server.ts";
import { DATE_ORDERS } from "./time/dates.ts";
import { DURATION_UNITS } from "./time/durations.ts";

const LICENCE = /^([^=\0]{1,256})=([^:\0]{1,256})(?::([^\0]{1,256}))?$/;

function isEncoding(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== "";
  } catch {
    return false;
  }
}

export const encodingSchema = z
  .string()
  .refine(
    isEncoding,
    translated((locale) => messages[locale].badEncoding),
  )
  .optional()
  .describe("Of the text, where it is not UTF-8, as `windows-1252` or `shift_jis`");

/** The options of a status import as text, the same in a query string and on a command line. */
export const statusSettingsSchema = z.strictObject({
  server: nameSchema
    .refine(
      parseServerAddress,
      translated((locale) => messages[locale].badServer),
    )
    .optional()
    .describe("`host:port` of a report that names no server"),
});

export const optionsSettingsSchema = z.strictObject({
  vendor: nameSchema.max(256).describe("The vendor daemon or ISV whose file it is"),
  manager: z.enum(["flexlm", "rlm"]).optional().describe("Told from the inventory or the file if left out"),
  projects: z.stringbool().optional().describe("Jobs set LM_PROJECT or RLM_PROJECT to their scheduler's project"),
  encoding: encodingSchema,
});

const columnSettings = Object.fromEntries(
  FIELDS.map((field) => [
    `column.${field}`,
    textSchema.optional().describe("The column's header, or its number as `#3`; empty for none"),
  ]),
) as Record<`column.${Field}`, z.ZodOptional<z.ZodString>>;

/** The options of a history import as text. */
export const historySettingsSchema = z.strictObject({
  timeZone: timeZoneSchema.optional().describe("The zone of times that have no offset"),
  vendor: nameSchema.optional().describe("The vendor of licences that are in no pool"),
  licences: z
    .string()
    .refine(
      (list) => list.split(",").every((entry) => LICENCE.test(entry)),
      translated((locale) => messages[locale].badLicences),
    )
    .optional()
    .describe("`name=vendor` or `name=vendor:feature`, with commas between them; `name=-` for no licence"),
  encoding: encodingSchema,
  source: z.enum(SOURCES).optional().describe("Whose checkouts logs alone, or tables alone, show; `jobs` if left out"),
  ...statusSettingsSchema.shape,
  asksAt: z.enum(ASKS_AT).optional().describe("When a job asks for its seats; chosen from the data if left out"),
  headerLine: z
    .string()
    .regex(/^[1-9]\d{0,3}$/)
    .optional()
    .describe("The line of a table's header, from 1"),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  durationUnit: z.enum(DURATION_UNITS).optional(),
  startDate: z.iso.date().optional().describe("The first day of a history without dates"),
  ...columnSettings,
});

export type HistorySettings = z.output<typeof historySettingsSchema>;

/** Settings for single files, by file name. */
export const fileAnswersSchema = z.record(
  z.string(),
  historySettingsSchema
    .pick({ headerLine: true, dateOrder: true, durationUnit: true, server: true })
    .extend(columnSettings)
    .transform(readAnswers),
);

/** Has only the members that were given, so that it can be laid over others. */
function readAnswers(settings: HistorySettings): FileAnswers {
  const { headerLine, dateOrder, durationUnit, server } = settings;
  const columns: ColumnMapping = {};
  for (const field of FIELDS) {
    if (settings[`column.${field}`] !== undefined) columns[field] = settings[`column.${field}`];
  }
  return {
    columns,
    ...(headerLine && { headerLine: Number(headerLine) }),
    ...(dateOrder && { dateOrder }),
    ...(durationUnit && { durationUnit }),
    ...(server && { server: parseServerAddress(server) }),
  };
}

/** Lays checked settings over the caller's own options. */
export function historyOptions(settings: HistorySettings, defaults: HistoryOptions): HistoryOptions {
  const { timeZone = defaults.timeZone, vendor, source, asksAt, startDate } = settings;
  const licences = new Map(
    settings.licences?.split(",").map((entry) => {
      const [, name = "", vendor = "", feature] = LICENCE.exec(entry) ?? [];
      return [name.trim(), { vendor, feature }];
    }),
  );
  return { ...defaults, ...readAnswers(settings), timeZone, vendor, source, asksAt, startDate, licences };
}

/**
 * Reads the files that a site already has. `files/` decodes and recognises them; `status/` makes an inventory of status
 * reports and licence files, `options/` edits of an options file, and `history/` a workload of logs and job records.
 */
export {
  describeMisfit,
  FILE_KINDS,
  type FileUse,
  HEAD_LENGTH,
  type Recognised,
  recognise,
} from "./files/recognise.ts";
export { decodeText, type FileAnswers, type TextFile, withoutEmptyFiles } from "./files/text-file.ts";
export { type ColumnMapping, FIELDS, type Field, missingColumns } from "./history/columns.ts";
export { addDesktopGroups } from "./history/desktop-groups.ts";
export { ASKS_AT, type AsksAt, type HistoryOptions, type ImportedHistory, SOURCES } from "./history/history.ts";
export { historyJson } from "./history/history-json.ts";
export { SACCT_FIELDS } from "./history/messages.ts";
export { parseHistory } from "./history/parse-history.ts";
export { previewTable, type TablePreview } from "./history/preview.ts";
export { untestedRules, untestedRulesWarning } from "./history/untested-rules.ts";
export { ImportError, inFile, type Question } from "./import-error.ts";
export { messages as importMessages } from "./messages.ts";
export { likelyVendor } from "./options/likely-vendor.ts";
export { type ImportedOptions, type OptionsImport, parseOptions } from "./options/parse-options.ts";
export {
  encodingSchema,
  fileAnswersSchema,
  type HistorySettings,
  historyOptions,
  historySettingsSchema,
  optionsSettingsSchema,
  statusSettingsSchema,
} from "./settings.ts";
export { type TiedPool, tiedPools, withDrawnFeatures } from "./status/drawn-features.ts";
export { mergeExpiries, type ShownExpiries } from "./status/expiries.ts";
export {
  type CheckoutChanges,
  checkoutKey,
  followCheckouts,
  placeChanges,
  type SeenCheckout,
} from "./status/follow-checkouts.ts";
export type { ReportedInventory } from "./status/inventory.ts";
export { readJsonPoll } from "./status/json-poll.ts";
export type { LocatedServer } from "./status/locate-servers.ts";
export { licenceVariable } from "./status/managers/licence-variable.ts";
export {
  KNOWN_MANAGERS,
  type KnownManager,
  MANAGERS,
  type StatusProgram,
} from "./status/managers/table.ts";
export {
  type InventoryChange,
  LICENCE_USES,
  type LicenceUse,
  mergeInventory,
  mergeWarnings,
} from "./status/merge-inventory.ts";
export { parseInventory, parseStatus } from "./status/parse-status.ts";
export { type IdleReservation, problemOf } from "./status/report.ts";
export { parseServerAddress, type ServerAddress, ServerIndex } from "./status/same-server.ts";
export { isReportSeries } from "./status/split-reports.ts";
export { DATE_ORDERS } from "./time/dates.ts";
export { DURATION_UNITS } from "./time/durations.ts";
export type { ImportWarning } from "./warnings.ts";

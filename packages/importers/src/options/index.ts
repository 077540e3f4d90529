/** Reads a FlexLM or RLM options file into edits (`parse-options.ts`), and writes the rules back into it (`write/`). */

export { OPTIONS_MANAGERS, type OptionsManager } from "@usher/engine";
export { importedPrefix } from "./imported-ids.ts";
export { likelyVendor } from "./likely-vendor.ts";
export type { MadeDocument } from "./made.ts";
export { type ExportedOptions, exportOptions, type Left, type OptionsExport } from "./write/export-options.ts";
export { type HeldBack, holdBack } from "./write/hold-back.ts";
export { ImportFirst } from "./write/kept-lines.ts";
export { linesOf, type VendorLines } from "./write/lines-of.ts";
export { type NewlyRefused, newlyRefused, type RecentUse } from "./write/newly-refused.ts";

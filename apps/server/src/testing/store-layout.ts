/** For benchmarks that fill a store directly. */

export { HOLDINGS, prepareBatches } from "../history/batches.ts";
export type { HoldingRow } from "../history/holding-rows.ts";
export { HISTORY_LOCK } from "../history/tables.ts";
export { storeFile } from "../store/sqlite.ts";

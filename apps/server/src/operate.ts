/** What an operator does to a store from the command line. */

export { createHostLink, createLinkBesideServer, describeHostLink, recordOrigin } from "./access/host-link.ts";
export type { Core } from "./core.ts";
export { backUp } from "./operation/backup.ts";
export { createLog } from "./operation/log.ts";
export { migrateToPostgres, restore } from "./operation/restore.ts";

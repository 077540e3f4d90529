import type { Pool } from "@usher/engine";
import {
  historyJson,
  ImportError,
  type Inventory,
  importMessages,
  mergeInventory,
  PREVIEW_LENGTH,
  parseInventory,
  parseServerAddress,
  previewHistory,
} from "@usher/importers";
import { HISTORY_LIMIT_MB } from "@usher/server/imports/limits.ts";
import type { HistoryFlags } from "../input/history-flags.ts";
import { readHistory } from "../input/read-history.ts";
import { decode, readInput } from "../input/read-input.ts";
import { readPools } from "../input/read-rules.ts";
import { printable, printPieces } from "../output/print.ts";
import { printWarnings } from "../output/warnings.ts";
import { historyTable, inventoryTable } from "./tables.ts";

export interface ImportFlags extends HistoryFlags {
  json?: boolean;
  pools?: string;
  server?: string;
}

/** Undefined for text that is no status report. Its beginning tells, so that a long history is not read twice. */
function readReport(text: string, flags: ImportFlags): Inventory | undefined {
  const server = flags.server === undefined ? undefined : parseServerAddress(flags.server);
  if (flags.server !== undefined && !server) throw new Error(`--server: ${importMessages.en.badServer}`);
  try {
    parseInventory(text.slice(0, PREVIEW_LENGTH));
  } catch (error) {
    if (error instanceof ImportError) return undefined;
    throw error;
  }
  return parseInventory(text, { server });
}

function printInventory(report: Inventory, current: Pool[] | undefined, { vendor, json }: ImportFlags): void {
  let inventory = report;
  if (current || vendor) {
    const { pools, changes } = mergeInventory(
      current ?? [],
      report,
      new Map(report.pools.map(({ feature }) => [feature, vendor ?? ""])),
    );
    const leftOut = changes.filter(({ kind }) => kind === "left-out").map(({ feature }) => feature);
    if (leftOut.length > 0) {
      throw new Error(
        `The report does not tell the vendor or the server of ${printable(leftOut.slice(0, 20).join(", "))}. Use --vendor or --server.`,
      );
    }
    inventory = { ...report, pools, warnings: report.warnings.filter(({ code }) => code !== "UnknownVendor") };
  }
  console.log(json ? JSON.stringify(inventory) : inventoryTable(inventory));
  if (!json) printWarnings(inventory.warnings);
}

/** Prints what a status report or a history holds, as the API would answer. */
export async function importFile(path: string, flags: ImportFlags): Promise<void> {
  const pools = flags.pools === undefined ? undefined : await readPools(flags.pools);
  const text = decode((await readInput(path, HISTORY_LIMIT_MB)).bytes);
  const format = previewHistory(text)?.format;
  const report = format === "debug-log" || format === "sacct" ? undefined : readReport(text, flags);
  if (report) return printInventory(report, pools, flags);
  if (format === undefined) {
    const { notAReport, notAHistory, notUtf8 } = importMessages.en;
    throw new Error(text.includes("\0") ? notUtf8 : `${notAReport}\n${notAHistory}`);
  }
  const history = readHistory(text, flags, pools);
  if (flags.json) return printPieces(historyJson(history));
  console.log(historyTable(history));
  printWarnings(history.warnings);
}

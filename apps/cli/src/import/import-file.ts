import { type Pool, poolsSchema, validate } from "@usher/engine";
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
import { printable } from "../output/table.ts";
import type { HistoryFlags } from "./history-flags.ts";
import { historyTable, inventoryTable, printPieces, printWarnings } from "./print.ts";
import { readHistory } from "./read-history.ts";
import { readInput } from "./read-input.ts";

export interface ImportFlags extends HistoryFlags {
  json?: boolean;
  pools?: string;
  server?: string;
}

async function readPools(path: string): Promise<Pool[]> {
  const { text } = await readInput(path);
  let document: { pools?: unknown } | null;
  try {
    document = JSON.parse(text);
  } catch (error) {
    throw new Error(`${path} is not JSON: ${(error as Error).message}`);
  }
  const pools = validate(poolsSchema, document?.pools ?? document);
  if (pools.ok) return pools.value;
  throw new Error(
    [`${path} is not an inventory:`, ...pools.errors.map(({ path, message }) => `  ${path}: ${message}`)].join("\n"),
  );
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
  const { text } = await readInput(path);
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

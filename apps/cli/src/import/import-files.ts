import { EMPTY_POLICY_SET, type Pool } from "@usher/engine";
import {
  describeMisfit,
  FILE_KINDS,
  type FileUse,
  historyJson,
  type ImportedOptions,
  importMessages,
  inFile,
  isReportSeries,
  type LicenceUse,
  likelyVendor,
  mergeInventory,
  mergeWarnings,
  parseInventory,
  parseOptions,
  type ReportedInventory,
  recognise,
  type TextFile,
  withoutEmptyFiles,
} from "@usher/importers";
import type { OptionsManager } from "@usher/importers/options";
import type { HistoryFlags } from "../input/history-flags.ts";
import { readFiles, withAnswers, withRemedies } from "../input/read-files.ts";
import { checkHistoryFlags, readHistory } from "../input/read-history.ts";
import { readPools } from "../input/read-rules.ts";
import { printable, printPieces } from "../output/print.ts";
import { printWarnings } from "../output/warnings.ts";
import { filesTable, historyTable, inventoryTable, optionsTable } from "./tables.ts";

export interface ImportFlags extends HistoryFlags {
  json?: boolean;
  pools?: string;
  seats?: LicenceUse;
  manager?: OptionsManager;
  projects?: boolean;
}

type RecognisedFile = TextFile & { use: FileUse; kind: string };

const wording = importMessages.en;

function recogniseAll(files: TextFile[], flags: ImportFlags): RecognisedFile[] {
  const hints = checkHistoryFlags(flags);
  const recognised = withoutEmptyFiles(files).map((file): RecognisedFile => {
    const found = recognise(file.text, { ...hints, ...file.answers });
    if (found.kind) return { ...file, use: FILE_KINDS[found.kind], kind: wording.kinds[found.kind] };
    const cause = describeMisfit(found, wording) ?? `${wording.unknownKind} See usher import --help.`;
    throw new Error(printable(file.name === "" ? cause : `${file.name}: ${cause}`));
  });
  const reports = recognised.filter(({ kind }) => kind === wording.kinds.status);
  if (isReportSeries(reports.map(({ text }) => text))) for (const report of reports) report.use = "history";
  return recognised;
}

/** `needsPools` is for the files that go on to use them. */
function readInventory(
  files: TextFile[],
  current: Pool[] | undefined,
  flags: ImportFlags,
  needsPools: boolean,
): ReportedInventory {
  const { server } = checkHistoryFlags(flags);
  const report = withRemedies(() => parseInventory(files, { server, now: Date.now() }));
  if (!current && !flags.vendor && !needsPools) return report;

  const vendors = new Map(report.pools.map(({ feature }) => [feature, flags.vendor ?? ""]));
  const { pools, changes } = mergeInventory(current ?? [], report, { vendors, licenceUse: flags.seats });
  const unnamed = report.warnings.find(({ code }) => code === "UnknownServer");
  const leftOut = changes.filter(({ kind, vendor }) => kind === "left-out" && (vendor === null || unnamed));
  if (unnamed && leftOut.some(({ vendor }) => vendor !== null)) {
    throw new Error(`${printable(unnamed.message)}\nUse --server HOST:PORT, or --for FILE:server=HOST:PORT.`);
  }
  if (leftOut.length > 0) {
    const names = leftOut.slice(0, 20).map(({ feature }) => feature);
    throw new Error(`The report does not tell the vendor of ${printable(names.join(", "))}. Use --vendor.`);
  }
  const undecided = mergeWarnings(changes).find(({ code }) => code === "AddOrReplace");
  if (undecided) throw new Error(`${printable(undecided.message)}\nUse --seats add or --seats replace.`);
  const warnings = [...report.warnings.filter(({ code }) => code !== "UnknownVendor"), ...mergeWarnings(changes)];
  return { ...report, pools, warnings };
}

function readOptions(
  files: TextFile[],
  pools: Pool[],
  { manager, projects, ...flags }: ImportFlags,
): ImportedOptions[] {
  const taken = new Set<string>();
  return files.map(({ name, text }) => {
    const vendor = (files.length === 1 && flags.vendor) || likelyVendor(name, pools);
    if (vendor === undefined || taken.has(vendor)) {
      throw new Error(
        "Say whose options file it is with --vendor. Of several, name each after its vendor, as MLM.opt.",
      );
    }
    taken.add(vendor);
    const current = { ...EMPTY_POLICY_SET, pools };
    return withRemedies(() => inFile(name, () => parseOptions(text, { vendor, manager, projects, current })));
  });
}

/**
 * Prints what the files hold. With `--json`, files of one use give what the API answers, and a mixture gives one
 * scenario: the history, with the pools and the edits to replay it under.
 */
export async function importFiles(paths: string[], flags: ImportFlags): Promise<void> {
  const given = flags.pools === undefined ? undefined : await readPools(flags.pools);
  const files = recogniseAll(withAnswers(await readFiles(paths, flags.encoding), flags.for), flags);
  const [reports = [], optionFiles = [], histories = []] = (["inventory", "policy", "history"] as const).map((wanted) =>
    files.filter(({ use }) => use === wanted),
  );
  const inventory =
    reports.length > 0 ? readInventory(reports, given, flags, reports.length < files.length) : undefined;
  const pools = (inventory?.pools as Pool[] | undefined) ?? given ?? [];
  const options = readOptions(optionFiles, pools, flags);
  const history = histories.length > 0 ? readHistory(histories, { ...flags, for: [] }, pools) : undefined;
  const parts = [inventory, ...options, history].filter((part) => part !== undefined);
  const warnings = parts.flatMap((part) => part.warnings);

  if (flags.json) {
    // Saved reports tell the pools too, so what is printed can be replayed as it is.
    const reported = history?.source.series?.inventory;
    const mixture = (parts.length > 1 || reported) && {
      pools: reported ? mergeInventory(pools, reported).pools : inventory?.pools,
      edits: options.flatMap(({ edits }) => edits),
      warnings,
    };
    if (history) return printPieces(historyJson({ ...history, ...mixture }));
    return console.log(JSON.stringify(mixture || parts[0]));
  }
  const tables = [
    files.length > 1 && filesTable(files),
    inventory && inventoryTable(inventory),
    ...options.map(optionsTable),
    history && historyTable(history),
  ];
  console.log(tables.filter(Boolean).join("\n\n"));
  // The options table has these beside their lines.
  const inTable = new Set(options.flatMap((part) => part.warnings).filter(({ code }) => code === "LineNotUsed"));
  printWarnings(warnings.filter((warning) => !inTable.has(warning)));
}

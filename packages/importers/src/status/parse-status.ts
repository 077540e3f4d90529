import type { Locale } from "@usher/engine";
import { FILE_KINDS, recognise, wrongKind } from "../files/recognise.ts";
import { normaliseFiles, type TextFile } from "../files/text-file.ts";
import { ImportError, inFile } from "../import-error.ts";
import { eachLine, isReadable, MAX_RECORD_LENGTH } from "../lines.ts";
import { messages } from "../messages.ts";
import { formatDay } from "../time/wall-time.ts";
import { Warnings } from "../warnings.ts";
import { inventoryOf, type ReportedInventory } from "./inventory.ts";
import { LicenceFileReader } from "./licence-file.ts";
import { LicenceListReader } from "./licence-list.ts";
import { type Licence, sumLicences } from "./licences.ts";
import { type LocatedServer, locateServers } from "./locate-servers.ts";
import { DATED_MANAGERS, KNOWN_MANAGERS, type KnownManager, MANAGERS, managersIn } from "./managers/table.ts";
import { emptyServer, type ReportedServer } from "./report.ts";
import type { ServerAddress } from "./same-server.ts";

export interface StatusOptions {
  locale?: Locale;
  /** The server of a report that names none, as a failed one often does not. */
  server?: ServerAddress;
  /** Tells which licences are valid. Left out, as for a poll, none has expired. */
  now?: number;
}

export interface StatusReport {
  servers: LocatedServer[];
  warnings: Warnings;
}

/** What `date` prints, which scripts put between reports. */
const STAMP =
  /^[-=#* ]*(?:(?:\w{3},? )?(?:\w{3} \d\d?|\d\d? \w{3} \d{4}) |\d{4}-\d\d-\d\d[ T_])\d\d?:\d\d[\w:+ ]*[-=#* ]*$|^[=#*]+$/;

/** Their lines are told apart one by one, so they also read a piece of a report that has no signature. */
const ALWAYS_READ: KnownManager[] = ["flexlm", "rlm"];

/** Any number of status reports and `lmstat -i` tables, one after another. */
export function readSections(
  text: string,
  warnings: Warnings,
  firstLine = 1,
  managers = managersIn(text),
): { servers: ReportedServer[]; licences: Licence[] } {
  const readers = [...new Set([...ALWAYS_READ, ...managers])].map((id) => MANAGERS[id].reader(warnings));
  const list = new LicenceListReader();
  eachLine(text, (line, number) => {
    // A long list of licence files is the one line that a real report stretches past the cap.
    if (line.startsWith("License file(s) on ")) return;
    const spaced = line.slice(0, MAX_RECORD_LENGTH).replace(/\s{2,}|[^\S ]/g, " ");
    if (isReadable(spaced) && (list.read(spaced) || readers.some((reader) => reader.read(spaced)))) return;
    for (const reader of readers) reader.skip?.(spaced);
    if (!STAMP.test(spaced.slice(0, 100))) warnings.notUnderstood(firstLine - 1 + number, line);
  });
  return { servers: readers.flatMap(({ servers }) => servers), licences: list.licences };
}

function readReports(text: string, today: string, warnings: Warnings): ReportedServer[] {
  const { servers, licences } = readSections(text, warnings);
  if (licences.length === 0) return servers;
  // The table names no server. Below the report of just one, it is about that one.
  const { host, port, triad } = (servers.length === 1 && servers[0]) || {};
  const features = sumLicences(licences, today, warnings);
  const vendors = new Set(licences.map(({ vendor }) => vendor));
  return [...servers, { ...emptyServer("flexlm", "licences"), host, port, triad, vendors, features }];
}

/** Several reports of one server were likely saved as a history. */
function noteUndatedSeries(reports: readonly ReportedServer[], warnings: Warnings): void {
  for (const id of KNOWN_MANAGERS.filter((each) => !DATED_MANAGERS.includes(each))) {
    const named = reports.flatMap(({ manager, host, port }) => (manager === id ? `${host}:${port}` : []));
    if (new Set(named).size < named.length)
      warnings.add("RepeatedFeature", warnings.wording.undatedReports(MANAGERS[id].name));
  }
}

/** One address cannot stand for the `this_host` of two servers. */
function requireOneUnnamed(licensed: readonly ReportedServer[], { wording }: Warnings): void {
  const unnamed = licensed.filter(({ host, licenceFile }) => !host && licenceFile?.hasServerLine);
  if (unnamed.length < 2) return;
  const files = new Set(unnamed.map(({ licenceFile }) => licenceFile?.name ?? ""));
  throw new ImportError("NeedsAnswer", wording.needsServers([...files]), "server");
}

/** Reads status reports and licence files. Throws if one of the texts is neither. */
export function parseStatus(
  input: string | readonly TextFile[],
  { locale = "en", server, now = 0 }: StatusOptions = {},
): StatusReport {
  const warnings = new Warnings(messages[locale]);
  const today = formatDay(now);
  const licenceFiles = new LicenceFileReader(warnings);
  const reports = normaliseFiles(input).flatMap(({ name, text, answers }) =>
    inFile(name, () => {
      warnings.file = name;
      const found = recognise(text);
      if (found.kind === "licence") {
        licenceFiles.read(text, answers?.server);
        return [];
      }
      const mayBeReport = found.kind === undefined || FILE_KINDS[found.kind] === "inventory";
      const servers = mayBeReport ? readReports(text, today, warnings) : [];
      const { host, port } = answers?.server ?? {};
      if (servers.length > 0)
        return servers.map((each) => ({ ...each, host: each.host ?? host, port: each.port ?? port }));
      throw wrongKind(
        "inventory",
        found.kind && mayBeReport ? { kind: undefined, other: undefined } : found,
        warnings.wording,
      );
    }),
  );
  warnings.file = "";
  noteUndatedSeries(reports, warnings);
  const licensed = licenceFiles.servers(today);
  if (server) requireOneUnnamed(licensed, warnings);
  return { servers: locateServers([...reports, ...licensed], warnings, server), warnings };
}

/** The pools in status reports and licence files. */
export function parseInventory(input: string | readonly TextFile[], options: StatusOptions = {}): ReportedInventory {
  const { servers, warnings } = parseStatus(input, options);
  return inventoryOf(servers, warnings);
}

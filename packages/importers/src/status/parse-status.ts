import type { Locale } from "@usher/engine";
import { FILE_KINDS, recognise, wrongKind } from "../files/recognise.ts";
import { normaliseFiles, type TextFile } from "../files/text-file.ts";
import { inFile } from "../import-error.ts";
import { eachLine, isReadable, MAX_RECORD_LENGTH } from "../lines.ts";
import { messages } from "../messages.ts";
import { formatDay } from "../time/wall-time.ts";
import { Warnings } from "../warnings.ts";
import { FlexlmReader } from "./flexlm-reader.ts";
import { LicenceFileReader } from "./licence-file.ts";
import { LicenceListReader } from "./licence-list.ts";
import { sumLicences } from "./licences.ts";
import { type LocatedServer, locateServers } from "./locate-servers.ts";
import { emptyServer, type ReportedServer } from "./report.ts";
import { RlmReader } from "./rlm-reader.ts";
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

/** Any number of `lmstat -a`, `lmstat -i` and `rlmstat -a` reports, one after another. */
function readReports(text: string, today: string, warnings: Warnings): ReportedServer[] {
  const flexlm = new FlexlmReader(warnings);
  const rlm = new RlmReader();
  const list = new LicenceListReader();
  eachLine(text, (line, number) => {
    // A long list of licence files is the one line that a real report stretches past the cap.
    if (line.startsWith("License file(s) on ")) return;
    const spaced = line.slice(0, MAX_RECORD_LENGTH).replace(/\s{2,}|[^\S ]/g, " ");
    if (isReadable(spaced) && (list.read(spaced) || flexlm.read(spaced) || rlm.read(spaced))) return;
    flexlm.skip(spaced);
    warnings.notUnderstood(number, line);
  });
  const servers = [...flexlm.servers, ...rlm.servers];
  if (list.licences.length === 0) return servers;
  // The table names no server. Below the report of just one, it is about that one.
  const { host, port, triad } = (servers.length === 1 && servers[0]) || {};
  const features = sumLicences(list.licences, today, warnings);
  const vendors = new Set(list.licences.map(({ vendor }) => vendor));
  return [...servers, { ...emptyServer("flexlm", "licences"), host, port, triad, vendors, features }];
}

/** Reads status reports and licence files. Throws if one of the texts is neither. */
export function parseStatus(
  input: string | readonly TextFile[],
  { locale = "en", server, now = 0 }: StatusOptions = {},
): StatusReport {
  const warnings = new Warnings(messages[locale]);
  const today = formatDay(now);
  const licenceFiles = new LicenceFileReader(warnings);
  const reports = normaliseFiles(input).flatMap(({ name, text }) =>
    inFile(name, () => {
      warnings.file = name;
      const found = recognise(text);
      if (found.kind === "licence") {
        licenceFiles.read(text);
        return [];
      }
      const mayBeReport = found.kind === undefined || FILE_KINDS[found.kind] === "inventory";
      const servers = mayBeReport ? readReports(text, today, warnings) : [];
      if (servers.length > 0) return servers;
      throw wrongKind(
        "inventory",
        found.kind && mayBeReport ? { kind: undefined, other: undefined } : found,
        warnings.wording,
      );
    }),
  );
  warnings.file = "";
  return { servers: locateServers([...reports, ...licenceFiles.servers(today)], warnings, server), warnings };
}

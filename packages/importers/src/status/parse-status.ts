import type { Locale } from "@usher/engine";
import { unrecognised } from "../import-error.ts";
import { eachLine, isReadable, normaliseText } from "../lines.ts";
import { messages } from "../messages.ts";
import { Warnings } from "../warnings.ts";
import { FlexlmReader } from "./flexlm-reader.ts";
import { type LocatedServer, locateServers } from "./locate-servers.ts";
import { RlmReader } from "./rlm-reader.ts";
import type { ServerAddress } from "./same-server.ts";

export interface StatusOptions {
  locale?: Locale;
  /** The server of a report that names none, as a failed one often does not. */
  server?: ServerAddress;
}

export interface StatusReport {
  servers: LocatedServer[];
  warnings: Warnings;
}

/** Reads any number of `lmstat -a` and `rlmstat -a` reports, one after another. Throws if the text holds none. */
export function parseStatus(text: string, { locale = "en", server }: StatusOptions = {}): StatusReport {
  const warnings = new Warnings(messages[locale]);
  const flexlm = new FlexlmReader(warnings);
  const rlm = new RlmReader();
  eachLine(normaliseText(text), (line, number) => {
    // A long list of licence files is the one line that a real report stretches past the cap.
    if (line.startsWith("License file(s) on ")) return;
    const spaced = line.replace(/\s+/g, " ");
    if (isReadable(spaced) && (flexlm.read(spaced) || rlm.read(spaced))) return;
    flexlm.skip(line);
    warnings.notUnderstood(number, line);
  });
  const servers = [...flexlm.servers, ...rlm.servers];
  if (servers.length === 0) throw unrecognised("NotAReport", text, warnings.wording);
  return { servers: locateServers(servers, warnings, server), warnings };
}

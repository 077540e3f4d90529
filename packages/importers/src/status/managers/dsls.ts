import Papa from "papaparse";
import { excerpt } from "../../lines.ts";
import { parseCertainTime } from "../../time/dates.ts";
import { formatDay } from "../../time/wall-time.ts";
import type { Warnings } from "../../warnings.ts";
import { parseExpiry } from "../expiries.ts";
import { addSeats, emptyServer, FeatureList, portNumber, type ReportedServer } from "../report.ts";
import type { Manager } from "./manager.ts";

const PROMPT = /^(?:admin ?> ?)+/i;
const HEADER = /^"?Editor"? ?([,;]) ?"?EditorId\b/i;
const WHOLE = /^\d{1,12}$/;

interface Table {
  delimiter: string;
  columns: Map<string, number>;
  /** The licences whose counts are taken. Each holder's row repeats them. */
  counted: Set<string>;
}

function cellsOf(line: string, delimiter: string): string[] {
  const cells = line.includes('"') ? Papa.parse<string[]>(line, { delimiter }).data[0] : line.split(delimiter);
  return (cells ?? []).map((cell) => cell.trim());
}

/** Reads what `DSLicSrv -admin` answers to `getLicenseUsage -csv`: a banner, and then a table. */
class DslsReader {
  readonly servers: ReportedServer[] = [];
  readonly #warnings: Warnings;
  readonly #unclearDates = new Set<string>();
  #features: FeatureList | undefined;
  #table: Table | undefined;

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  read(typed: string): boolean {
    const line = typed.replace(PROMPT, "");
    const [, host, port] = /^connect (\S+) (\d+)/i.exec(line) ?? [];
    const delimiter = HEADER.exec(line)?.[1];
    const begins = /^License Administration Tool\b/i.test(line);
    if (begins || ((host || delimiter) && (this.#table || !this.#features))) this.#open();
    if (!this.#features) return false;
    const { server } = this.#features;
    if (host) Object.assign(server, { host, port: portNumber(port) });
    if (/^(?:getLicenseUsage|quit|exit|$)/i.test(line)) return true;
    if (this.#table) return this.#row(this.#features, this.#table, line);
    // Where no table follows, the banner's last line says why.
    server.problem = delimiter ? undefined : line;
    if (!delimiter) return true;
    const columns = new Map(cellsOf(line.toLowerCase(), delimiter).map((name, index) => [name, index]));
    this.#table = { delimiter, columns, counted: new Set() };
    return true;
  }

  #open(): void {
    this.#features = new FeatureList(emptyServer("dsls"));
    this.servers.push(this.#features.server);
    this.#table = undefined;
  }

  #row(features: FeatureList, { delimiter, columns, counted }: Table, line: string): boolean {
    const cells = cellsOf(line, delimiter);
    const cell = (name: string): string => cells[columns.get(name) ?? -1] ?? "";
    if (!cell("editor") || !cell("feature")) return cells.every((text) => text === "");
    if (HEADER.test(line)) return true;
    const feature = features.get(cell("editor"), cell("feature"));
    const [count, inUse, tokens, user] = [cell("count"), cell("inuse"), cell("tokens") || "1", cell("user")];
    if (![count, inUse, tokens].every((text) => WHOLE.test(text))) {
      feature.problem = this.#warnings.wording.countsUnreadable;
      return false;
    }
    const licence = cells.slice(0, (columns.get("inuse") ?? 0) + 1).join();
    const expires = this.#expiry(cell("expiration date"));
    // Equal rows with nothing in use are several licences.
    if (Number(inUse) + user.length === 0 || !counted.has(licence))
      addSeats(feature, Number(count), Number(inUse), expires);
    counted.add(licence);
    if (user === "" || Number(cell("queue position")) > 0) return true;
    const printedStart = cell("granted since");
    const since = parseCertainTime(printedStart);
    const [host = ""] = cell("host").split(/[ /]/);
    const start = since === undefined ? undefined : new Date(since).toISOString().slice(0, 16);
    feature.checkouts.push({ user, host, seats: Number(tokens), handle: cell("session id"), printedStart, start });
    return true;
  }

  /** A spreadsheet writes the dates again in its own way. */
  #expiry(text: string): string | null | undefined {
    const time = parseCertainTime(text);
    const expires = parseExpiry(time === undefined ? text.slice(0, 10) : formatDay(time));
    if (expires !== undefined || text === "" || this.#unclearDates.has(text)) return expires;
    this.#unclearDates.add(text);
    this.#warnings.add("LineNotUnderstood", this.#warnings.wording.unclearExpiry(excerpt(text, 40)));
    return undefined;
  }
}

/** The port is that of its administration tool. */
export const dsls = {
  name: "DSLS",
  port: 4084,
  program: "DSLicSrv",
  command: ([{ host, port }]) => ({ args: ["-admin"], input: `connect ${host} ${port}\ngetLicenseUsage -csv\n` }),
  signature: /License Administration Tool\b|(?:admin ?>\s*){0,4}"?Editor"? ?[,;] ?"?EditorId\b/,
  reader: (warnings) => new DslsReader(warnings),
  isUntried: true,
} as const satisfies Manager;

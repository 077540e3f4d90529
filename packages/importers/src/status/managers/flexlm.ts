import { midnight, timeOfDay, type WallTime } from "../../time/wall-time.ts";
import type { Warnings } from "../../warnings.ts";
import { addExpiry, parseExpiry } from "../expiries.ts";
import { applyFirst, type LineRule } from "../line-rules.ts";
import {
  checkoutStart,
  emptyServer,
  portNumber,
  RESERVATION_KINDS,
  type ReportedFeature,
  type ReportedServer,
} from "../report.ts";
import { licencePath, type Manager } from "./manager.ts";

const PORT = 27000;
const COUNTS =
  /^\(Total of (\d{1,12}) licen[sc]es? issued; Total of (\d{1,12}) (floating non-reserved )?licen[sc]es? in use\)/i;
const SEATS = /, (\d{1,9}) licen[sc]es?\b/i;
const TRIAD_QUORUM = 2;
const DISPLAY = /^\/dev\/|^pts\/|^[\w.-]*:\d/;

/**
 * A checkout starts "user host display", and both the user and what follows the display may hold blanks. So the host
 * is the word before the display, which is a terminal or repeats the host's name.
 */
function userAndHost(words: string[]): { user: string; host: string } {
  const isHost = (word: string, index: number): boolean => {
    const next = words[index + 1]?.toLowerCase() ?? "";
    const [name = ""] = word.toLowerCase().split(".");
    return (
      index > 0 &&
      next !== "" &&
      (DISPLAY.test(next) || (next.startsWith(name) && /^[\d.:]|^$/.test(next.slice(name.length))))
    );
  };
  const at = Math.max(1, words.findIndex(isHost));
  return { user: words.slice(0, at).join(" "), host: words[at] ?? "" };
}

const DATE_LINE = /^Flexible License Manager status on\s+(?:\S+\s+)?(\d\d?)\/(\d\d?)\/(\d{4})\s+(\d\d?):(\d\d)/i;

/** Of a text that begins with the report's date line. FlexLM writes the month first in every locale. */
function reportTime(text: string): WallTime | undefined {
  const [, month, day, year, hours, minutes] = DATE_LINE.exec(text) ?? [];
  const date = midnight(Number(year), Number(month), Number(day));
  return date && date + timeOfDay(Number(hours), Number(minutes));
}

/** Reads `lmutil lmstat -a`. */
class FlexlmReader {
  readonly servers: ReportedServer[] = [];
  readonly #warnings: Warnings;
  #reportedAt: WallTime | undefined;
  #server: ReportedServer | undefined;
  #feature: ReportedFeature | undefined;
  #part: "members" | "daemons" | "features" = "features";
  #membersDown = 0;
  /** Some versions leave the reserved seats out of the count of those in use. */
  #countsReserved = true;
  /** The daemons listed just above the current features. Some versions list all first, others each before its own. */
  #daemons = { up: new Set<string>(), down: new Set<string>() };

  readonly #rules: LineRule[] = [
    [/^(\S+ .*) \(([^\s()/]+)\/([^\s()]+) (\d+)\),? start (.*)/i, (parts) => this.#checkout(parts)],
    [/^(\d{1,9}) RESERVATIONs? for (\S+) ?(.*)/i, (parts) => this.#reservation(parts)],
    [/\) ?,? queued for \d+ licen[sc]e/i],
    [/^Users of features served by ([^\s:]+)/i, ([vendor = ""]) => this.#daemon(vendor, "UP")],
    [/^Users of ([^\s:]+): ?(.*)/i, ([name = "", rest = ""]) => this.#users(name, rest)],
    [/^"[^"]+" v[^\s,]*, vendor: ([^\s,]+)(?:, expiry: ([\w-]+))?/i, (parts) => this.#pool(parts)],
    [/^expiry: ([\w-]+)/i, ([date = ""]) => this.#expiry(date)],
    [/^(Flexible License Manager status on .*)/i, ([date = ""]) => this.#date(date)],
    [/^License server status: (\S+)/i, ([addresses = ""]) => this.#section(addresses)],
    [/^Vendor daemon status\b/i, () => this.#startDaemons()],
    [/^Feature usage info/i, () => this.#startFeatures()],
    [/^(?:Error getting status|lmgrd is not running): (.*)/i, ([reason = ""]) => this.#down(reason)],
    [/^lm(?:util|stat)\S* - Copyright|^\[Detecting lmgrd|^License file\(s\) on |^-+$|\blmstat(?:\.exe)? -/i],
    [/^(?:floating|(?:uncounted )?node-?locked) licen[sc]e|^(?:vendor_string|platforms):/i],
    [/^([\w.-]+): (.+)/, ([name = "", status = ""]) => this.#status(name, status)],
  ];

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  read(line: string): boolean {
    return applyFirst(this.#rules, line);
  }

  /** The lines below a damaged `Users of` line must not be taken for those of the feature above it. */
  skip(line: string): void {
    if (/Users of|Total of/i.test(line)) this.#feature = undefined;
  }

  #date(text: string): boolean {
    this.#reportedAt = reportTime(text);
    this.#server = undefined;
    this.#feature = undefined;
    return this.#reportedAt !== undefined;
  }

  #section(addresses: string): void {
    const members = addresses.split(",").map((member) => {
      const at = member.indexOf("@");
      return { host: member.slice(at + 1), port: portNumber(member.slice(0, Math.max(at, 0))) };
    });
    this.#server = undefined;
    const server = Object.assign(this.#current(), members[0]?.host ? members[0] : {});
    if (members.length === 3) server.triad = members.map(({ host, port }) => `${host}:${port ?? PORT}`);
    this.#part = "members";
  }

  #current(): ReportedServer {
    if (this.#server) return this.#server;
    this.#server = { ...emptyServer("flexlm"), reportedAt: this.#reportedAt };
    this.servers.push(this.#server);
    this.#membersDown = 0;
    this.#feature = undefined;
    this.#daemons = { up: new Set(), down: new Set() };
    return this.#server;
  }

  #down(reason: string): void {
    // After a server's features, the error is about the next server of the search path, which goes unnamed.
    if (this.#server?.features.length) this.#server = undefined;
    this.#current().problem = reason;
  }

  #startDaemons(): void {
    this.#current();
    this.#part = "daemons";
  }

  #startFeatures(): void {
    this.#part = "features";
  }

  #status(name: string, status: string): boolean {
    if (/^license server UP/i.test(status)) return true;
    if (!this.#server && !/^UP v\d/i.test(status)) return false;
    const failed = /\(-\d+,|\bdown\b|^Cannot |^No socket /i.test(status);
    if (failed && this.#part === "members") this.#memberDown(name, status);
    else if (failed || /^UP\b/i.test(status)) this.#daemon(name, status);
    else return false;
    return true;
  }

  #memberDown(host: string, reason: string): void {
    const server = this.#current();
    this.#membersDown++;
    if (server.triad && server.triad.length - this.#membersDown >= TRIAD_QUORUM) {
      this.#warnings.add("TriadMemberDown", this.#warnings.wording.triadMemberDown(host, reason));
    } else server.problem = reason;
  }

  #daemon(vendor: string, status: string): void {
    const server = this.#current();
    if (this.#part === "features") this.#daemons = { up: new Set(), down: new Set() };
    this.#part = "daemons";
    const isUp = /^UP\b/i.test(status);
    this.#daemons[isUp ? "up" : "down"].add(vendor);
    server.vendors.add(vendor);
    if (!isUp) server.downVendors.set(vendor, status);
  }

  #users(name: string, rest: string): boolean {
    const server = this.#current();
    const counts = COUNTS.exec(rest);
    const state = counts ? "counted" : /^\(Uncounted/i.test(rest) ? "uncounted" : "error";
    const { up, down } = this.#daemons;
    const [vendor = null] = up.size + down.size === 1 ? [...up, ...down] : state !== "error" && up.size === 1 ? up : [];
    const [total, used] = [Number(counts?.[1] ?? 0), Number(counts?.[2] ?? 0)];
    this.#feature = { vendor, feature: name, state, total, used, checkouts: [], reservations: [] };
    this.#countsReserved = !counts?.[3];
    if (state === "error") this.#feature.problem = rest.replace(/^\((.*)\)$/, "$1") || "?";
    server.features.push(this.#feature);
    this.#part = "features";
    return state !== "error" || /^\(Error|^Cannot /i.test(rest);
  }

  #pool([vendor = "", expiry]: string[]): boolean {
    if (!this.#feature) return false;
    this.#feature.vendor = vendor;
    return expiry === undefined || this.#expiry(expiry);
  }

  #expiry(text: string): boolean {
    const date = parseExpiry(text);
    const feature = this.#feature;
    if (date === undefined || !feature) return date !== undefined;
    if (feature.total > 0 && feature.used >= feature.total && feature.reservations.length === 0)
      feature.showsEverySeat = true;
    // An empty list says that every seat is permanent.
    if (date || feature.showsEverySeat) feature.expiries = addExpiry(feature.expiries, date);
    return true;
  }

  #reservation([count, type = "", rest = ""]: string[]): boolean {
    if (!this.#feature) return false;
    const seats = Number(count);
    const kind = RESERVATION_KINDS.find((known) => known === type.toLowerCase()) ?? "unknown";
    this.#feature.reservations.push({ seats, kind, name: rest.replace(/ ?\([^()]*\)$/, "") });
    if (!this.#countsReserved) this.#feature.used += seats;
    // A reserved seat counts as in use, and its date may not be printed.
    delete this.#feature.showsEverySeat;
    if (this.#feature.expiries?.length === 0) delete this.#feature.expiries;
    return true;
  }

  #checkout([client = "", serverHost, serverPort, handle = "", rest = ""]: string[]): boolean {
    if (!this.#feature) return false;
    const server = this.#current();
    server.host ??= serverHost;
    server.port ??= portNumber(serverPort);
    const { user, host } = userAndHost(client.split(" "));
    const seats = Number(SEATS.exec(rest)?.[1] ?? 1);
    this.#feature.checkouts.push({ user, host, seats, handle, ...checkoutStart(rest, server.reportedAt) });
    return true;
  }
}

export const flexlm = {
  name: "FlexLM",
  port: PORT,
  program: "lmutil",
  command: (members) => ({ args: ["lmstat", "-a", "-c", licencePath(members)] }),
  signature:
    /Users of \S+:|Flexible License Manager status|License server status:|lm(?:util|stat)\S* - Copyright|Error getting status:|lmgrd is not running:/,
  reader: (warnings) => new FlexlmReader(warnings),
  reportTime,
} as const satisfies Manager;

import { speller } from "../../spellings.ts";
import { midnight, monthNumber, timeOfDay, type WallTime } from "../../time/wall-time.ts";
import { addExpiry, parseExpiry } from "../expiries.ts";
import { applyFirst, type LineRule } from "../line-rules.ts";
import { checkoutStart, emptyServer, portNumber, type ReportedFeature, type ReportedServer } from "../report.ts";
import { licencePath, type Manager } from "./manager.ts";

const COUNTS = /^count: (\d{1,12}),(?: # res\w*: (\d{1,9}),)?.*\binuse: (\d{1,12})\b(?:, exp: ([\w-]+))?/i;

const STATISTICS =
  /Recent Statistics\s+\((\d+):(\d\d):(\d\d)\),\s+init time:\s+\w+\s+(\w+)\s+(\d+)\s+(\d+):(\d\d):(\d\d)\s+(\d{4})/i;

/** The report has no date of its own, but its statistics say when they began and how long they have run. */
function reportTime(text: string): WallTime | undefined {
  const parts = STATISTICS.exec(text) ?? [];
  const timeAt = (at: number): number => timeOfDay(Number(parts[at]), Number(parts[at + 1]), Number(parts[at + 2]));
  const date = midnight(Number(parts[9]), monthNumber(parts[4] ?? ""), Number(parts[5]));
  const time = timeAt(1) + timeAt(6);
  return date !== undefined && time < timeOfDay(48, 0) ? date + time : undefined;
}

function changeIdleSeats(feature: ReportedFeature, by: number): void {
  const seats = (feature.reservations[0]?.seats ?? 0) + by;
  feature.reservations = seats > 0 ? [{ seats, kind: "unknown", name: "" }] : [];
}

/** Reads `rlmutil rlmstat -a`. A server is its `rlm` port, which clients are given, not an ISV's own. */
class RlmReader {
  readonly servers: ReportedServer[] = [];
  #server: ReportedServer | undefined;
  #namedByRlm = false;
  #isv: string | null = null;
  /** The product whose counts are on the next line. */
  #product: string | undefined;
  #features = new Map<string, ReportedFeature>();
  #unreachable: string | undefined;
  readonly #spell = speller();

  readonly #rules: LineRule[] = [
    [/^(\S+) v[^\s:]+(?:, pool: \d+)?: (.+)@(\S+) (\d{1,9})\/(\d{1,9}) at (.*)/i, (parts) => this.#checkout(parts)],
    [COUNTS, (parts) => this.#counts(parts)],
    [/^UNCOUNTED\b/i, () => this.#counts([])],
    [/^rlm status on (\S+) \(port (\d+)\)/i, ([host, port]) => this.#open(host, port, true)],
    [/^(\S+) (?:ISV server|license pool|license usage) status on (\S+) \(port (\d+)\)/i, (at) => this.#section(at)],
    [/^(\S+) \d+ (Yes|No) \d+$/i, ([isv = "", running = ""]) => this.#running(this.#spell(isv), running)],
    [/^(Recent Statistics .*)/i, ([line = ""]) => this.#date(line)],
    [/^Error connecting to "([^"]*)" server/i, ([name = ""]) => this.#connectionError(name)],
    [/^Connection attempted to host: "([^"]*)" on port (\d+)/i, ([host, port]) => this.#attempt(host, port)],
    [/^(.*\(-\d+\))$/, ([reason = ""]) => this.#reason(reason)],
    [/^rlm(?:util|stat) v\d|^Copyright .*Reprise|^Setting license file path|\brlmstat(?:\.exe)? -/i],
    [/^\S+ (?:software version|comm version|Debug log filename|Report log filename)|^-+ ISV servers -+$/i],
    [/^(?:Startup time|Todays Statistics|Recent Stats|Name Port Running|\d+:\d\d:\d\d \d+:\d\d:\d\d )/i],
    [/^(?:Messages|Connections|Checkouts|Denials|Removals|Platform type|obsolete|soft_limit|hostid|min_remove):/i],
    [/^This error usually means|^\(\d\) |\((?:comm|errno): -?\d+\)|^No error$/i, () => this.#unreachable !== undefined],
    [/^(\S+) v\d[^\s,]*(?:, pool: \d+)?$/i, ([product]) => this.#startProduct(product)],
  ];

  read(line: string): boolean {
    return applyFirst(this.#rules, line);
  }

  #open(host: string | undefined, port: string | undefined, namedByRlm: boolean): ReportedServer {
    this.#server = { ...emptyServer("rlm"), host: host || undefined, port: portNumber(port) };
    this.servers.push(this.#server);
    this.#namedByRlm = namedByRlm;
    this.#features = new Map();
    this.#isv = null;
    this.#unreachable = undefined;
    return this.#server;
  }

  #current(): ReportedServer {
    return this.#server ?? this.#open(undefined, undefined, false);
  }

  #section([isv = "", host, port]: string[]): void {
    const isSame = this.#server?.host === host && this.#server?.port === Number(port);
    if (!this.#namedByRlm && !isSame) this.#open(host, port, false);
    this.#isv = this.#spell(isv);
  }

  #running(isv: string, running: string): void {
    this.#current().vendors.add(isv);
    if (running.toLowerCase() === "no") this.#current().downVendors.set(isv, "Running: No");
  }

  #date(line: string): void {
    this.#current().reportedAt ??= reportTime(line);
  }

  #connectionError(name: string): void {
    const reason = `Error connecting to "${name}" server`;
    if (name === "rlm") this.#open(undefined, undefined, false).problem = reason;
    else this.#current().downVendors.set(name, reason);
    this.#unreachable = name;
  }

  #attempt(host: string | undefined, port: string | undefined): void {
    if (this.#unreachable === "rlm")
      Object.assign(this.#current(), { host: host || undefined, port: portNumber(port) });
  }

  #reason(reason: string): boolean {
    if (this.#unreachable === undefined) return false;
    if (this.#unreachable === "rlm") this.#current().problem = reason;
    else this.#current().downVendors.set(this.#unreachable, reason);
    return true;
  }

  #startProduct(product: string | undefined): void {
    this.#product = product && this.#spell(product);
  }

  /** A product has one pool for each version or expiry, and they add up. One uncounted pool makes it uncounted. */
  #counts([count, reservations = "0", inUse = "0", expiry = ""]: string[]): boolean {
    if (this.#product === undefined) return false;
    const server = this.#current();
    const key = `${this.#isv} ${this.#product}`;
    let feature = this.#features.get(key);
    if (!feature) {
      feature = {
        vendor: this.#isv,
        feature: this.#product,
        state: "counted",
        total: 0,
        used: 0,
        checkouts: [],
        reservations: [],
      };
      this.#features.set(key, feature);
      server.features.push(feature);
    }
    if (count === undefined) feature.state = "uncounted";
    // RLM counts its reserved seats apart from the rest. Here they are issued, and in use, as lmstat has them.
    const reserved = Number(reservations);
    const seats = Number(count ?? 0) + reserved;
    feature.total += seats;
    feature.used += Number(inUse) + reserved;
    changeIdleSeats(feature, reserved);
    const date = parseExpiry(expiry);
    if (date !== undefined) feature.expiries = addExpiry(feature.expiries, date, seats);
    this.#product = undefined;
    return true;
  }

  #checkout([product = "", user = "", host = "", unreserved, reserved, rest = ""]: string[]): boolean {
    const feature = this.#features.get(`${this.#isv} ${this.#spell(product)}`);
    if (!feature) return false;
    const seats = Number(unreserved) + Number(reserved);
    const handle = /\(handle: (\w+)\)/i.exec(rest)?.[1] ?? "";
    feature.checkouts.push({ user, host, seats, handle, ...checkoutStart(rest, this.#server?.reportedAt) });
    changeIdleSeats(feature, -Number(reserved));
    return true;
  }
}

export const rlm = {
  name: "RLM",
  port: 5053,
  program: "rlmutil",
  command: (members) => ({ args: ["rlmstat", "-a", "-c", licencePath(members)] }),
  signature: /(?:rlm|\S+ license (?:pool|usage)) status on |count: \d+,|Error connecting to "/,
  reader: () => new RlmReader(),
  reportTime,
} as const satisfies Manager;

import { UNCOUNTED } from "@usher/engine/basics";
import type { Warnings } from "../../warnings.ts";
import { parseExpiry } from "../expiries.ts";
import { applyFirst, type LineRule } from "../line-rules.ts";
import {
  addSeats,
  type Checkout,
  emptyServer,
  FeatureList,
  portNumber,
  type ReportedFeature,
  type ReportedServer,
} from "../report.ts";
import type { Manager } from "./manager.ts";

/** The lines from a `Feature:` to the next. A feature has one for each of its keys, and they add up. */
interface Key {
  feature: ReportedFeature;
  expires?: string | null;
  /** Of the keys above it. Its own stands in for it until its counts are read. */
  problemBefore: string | undefined;
  checkout?: Checkout;
}

/** Reads `lmxendutil -licstat`. */
class LmxReader {
  readonly servers: ReportedServer[] = [];
  readonly #warnings: Warnings;
  #features: FeatureList | undefined;
  #key: Key | undefined;

  readonly #rules: LineRule[] = [
    [/^(\d{1,10}) license\(s\) used by (.+)@(\S+)/i, (parts) => this.#checkout(parts)],
    [/^Login time: .*Checkout time: (\d{4}-\d\d-\d\d) (\d\d:\d\d)/i, (parts) => this.#start(parts)],
    [/^(\d{1,12}) of (\d{1,12}|unlimited) license\(s\) used/i, (parts) => this.#counts(parts)],
    [/^Feature: (\S+) Version: \S+ Vendor: (\S+)/i, ([feature = "", vendor = ""]) => this.#startKey(vendor, feature)],
    [/^Start date: \S+(?: [\d:]+)? Expire date: (\S+)/i, ([date = ""]) => this.#expiry(date)],
    [/^LM-X License Server on (\d+)@([^\s:]+)/i, ([port, host]) => void this.#open(host, port)],
    [
      /^(There are no license server\(s\) available.*)/i,
      ([problem]) => Object.assign(this.#open().server, { problem }),
    ],
    [/^(?:Key type:|Shared on |Server version:|LM-X End-user|LM-X license server\(s\))|^[-+]+$/i],
    [/^Copyright .*X-Formation|\blmxendutil(?:\.exe)? -/i],
  ];

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  read(line: string): boolean {
    return applyFirst(this.#rules, line);
  }

  /** The lines below a damaged `Feature:` line must not be taken for those of the key above it. */
  skip(line: string): void {
    if (/Feature:|Vendor:/i.test(line)) this.#key = undefined;
  }

  #open(host?: string, port?: string): FeatureList {
    this.#features = new FeatureList({ ...emptyServer("lmx"), host, port: portNumber(port) });
    this.servers.push(this.#features.server);
    this.#key = undefined;
    return this.#features;
  }

  #startKey(vendor: string, name: string): void {
    const feature = (this.#features ?? this.#open()).get(vendor, name);
    this.#key = { feature, problemBefore: feature.problem };
    feature.problem = this.#warnings.wording.countsUnreadable;
  }

  #expiry(text: string): boolean {
    if (!this.#key) return false;
    this.#key.expires = /^NONE$/i.test(text) ? null : parseExpiry(text);
    return this.#key.expires !== undefined;
  }

  #counts([used, total]: string[]): boolean {
    if (!this.#key) return false;
    const { feature, expires, problemBefore } = this.#key;
    if (feature.problem === undefined) return false;
    feature.problem = problemBefore;
    addSeats(feature, Number(total) < UNCOUNTED ? Number(total) : undefined, Number(used), expires);
    return true;
  }

  #checkout([seats, user = "", host = ""]: string[]): boolean {
    if (!this.#key) return false;
    this.#key.checkout = { user, host, seats: Number(seats), handle: "", printedStart: "" };
    this.#key.feature.checkouts.push(this.#key.checkout);
    return true;
  }

  #start([day, time]: string[]): boolean {
    const checkout = this.#key?.checkout;
    if (checkout && !checkout.start)
      Object.assign(checkout, { printedStart: `${day} ${time}`, start: `${day}T${time}` });
    return checkout !== undefined;
  }
}

export const lmx = {
  name: "LM-X",
  port: 6200,
  program: "lmxendutil",
  command: ([{ host, port }]) => ({ args: ["-licstat", "-host", host, "-port", String(port)] }),
  signature: /LM-X (?:End-user Utility|License Server on )|Feature:\s+\S+\s+Version:\s+\S+\s+Vendor:/,
  reader: (warnings) => new LmxReader(warnings),
  isUntried: true,
} as const satisfies Manager;

import type { Warnings } from "../../warnings.ts";
import { parseExpiry } from "../expiries.ts";
import { applyFirst, type LineRule } from "../line-rules.ts";
import {
  addSeats,
  emptyServer,
  FeatureList,
  portNumber,
  type ReportedFeature,
  type ReportedServer,
  seatsOf,
} from "../report.ts";
import { licencePath, type Manager } from "./manager.ts";

/** The report gives a group no name. A server's second is `LICENSE_GROUP_2`. */
const GROUP = "LICENSE_GROUP";
const PROGRAM = /^(\S+) (\d\d?)\/(\d\d?)\/(\d{4}) (?:\d+ )?(-|\d{1,9}) (\d{1,9}) (\d{1,9}) \| \d/;

/** Reads `lstc_qrun -R`, which names no vendor. The programs above a `LICENSE GROUP` line draw on it. */
class LsdynaReader {
  readonly servers: ReportedServer[] = [];
  readonly #warnings: Warnings;
  #features: FeatureList | undefined;
  /** The programs since the last group, each with the seats that its own row says are in use. */
  #ungrouped = new Map<ReportedFeature, number>();
  #program: ReportedFeature | undefined;
  #groups = 0;

  readonly #rules: LineRule[] = [
    [/^(.+) (\d+)@(\S+) (\d{1,9})$/, (parts) => this.#checkout(parts)],
    [PROGRAM, (parts) => this.#startProgram(parts)],
    [/^LICENSE GROUP (\d{1,9}) \d{1,9} (\d{1,9}) \| \d/i, (parts) => this.#group(parts)],
    [/^Using [\w ]+ server (?:(\d+)@)?(\S+)$/i, ([port, host]) => void this.#open(host, port)],
    [/^\*+ ERROR (.+)/i, ([problem]) => Object.assign(this.#current().server, { problem })],
    [/^LICENSE INFORMATION|^PROGRAM EXPIRATION|^[- |]+$|\blstc_qrun(?:\.exe)? -/i],
  ];

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  read(line: string): boolean {
    return applyFirst(this.#rules, line);
  }

  /** Past a damaged row, holders are not the last program's. Past a damaged group, its programs have no known count. */
  skip(line: string): void {
    if (/\d\/\d|\|/.test(line)) this.#program = undefined;
    if (!/LICENSE GROUP/i.test(line)) return;
    for (const program of this.#ungrouped.keys()) program.problem = this.#warnings.wording.countsUnreadable;
    this.#ungrouped.clear();
    this.#groups++;
  }

  #open(host?: string, port?: string): FeatureList {
    this.#features = new FeatureList({ ...emptyServer("lsdyna"), host, port: portNumber(port) });
    this.servers.push(this.#features.server);
    [this.#ungrouped, this.#program, this.#groups] = [new Map(), undefined, 0];
    return this.#features;
  }

  #current(): FeatureList {
    return this.#features ?? this.#open();
  }

  #startProgram([name = "", month = "", day = "", year, used, free, most]: string[]): void {
    this.#program = this.#current().get(null, name);
    const expires = parseExpiry(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`);
    // Until a group's line tells whose they are, all the seats that are not free count as its own.
    addSeats(this.#program, Number(most), Math.max(0, Number(most) - Number(free)), expires);
    this.#ungrouped.set(this.#program, Number(used) || 0);
  }

  #checkout([user = "", pid = "", host = "", seats]: string[]): boolean {
    this.#program?.checkouts.push({ user, host, seats: Number(seats), handle: pid, printedStart: "" });
    return this.#program !== undefined;
  }

  #group([used, most]: string[]): void {
    const features = this.#current();
    const group = features.get(null, ++this.#groups === 1 ? GROUP : `${GROUP}_${this.#groups}`);
    const dates = [...this.#ungrouped.keys()].flatMap(({ expiries = [] }) => expiries.map(({ date }) => date));
    addSeats(group, Number(most), Number(used), dates.sort().at(-1));
    for (const [program, stated] of this.#ungrouped) {
      program.used = Math.max(stated, seatsOf(program.checkouts));
      program.draws = [{ feature: group.feature, seats: 1 }];
      for (const checkout of program.checkouts) group.checkouts.push(checkout);
    }
    this.#ungrouped.clear();
    this.#program = undefined;
  }
}

export const lsdyna = {
  name: "LS-DYNA",
  port: 31010,
  program: "lstc_qrun",
  command: ([server]) => ({ args: ["-s", licencePath([server]), "-R"] }),
  signature: /Using (?:user specified|default) server |PROGRAM\s+EXPIRATION\s+CPUS|\*+ ERROR failed to open server/,
  reader: (warnings) => new LsdynaReader(warnings),
  isUntried: true,
} as const satisfies Manager;

import type { WallTime } from "../../time/wall-time.ts";
import type { Warnings } from "../../warnings.ts";
import type { ReportedServer } from "../report.ts";

/** Reads a manager's reports, a line at a time. Runs of blanks are one blank. */
interface StatusReader {
  readonly servers: ReportedServer[];
  /** False for a line that is not of its format. */
  read(line: string): boolean;
  /** Told of each line that no reader took. */
  skip?(line: string): void;
}

export interface Member {
  host: string;
  port: number;
}

/** All that Usher knows of one licence manager. */
export interface Manager {
  name: string;
  /** Of a server whose port is not given. */
  port: number;
  /** Its status program, as the vendor spells it. */
  program: string;
  /** `members` is one server, or a triad's three. */
  command(members: readonly [Member, ...Member[]]): { args: string[]; input?: string };
  /** Matches the start of some line in each of its reports, a failed one included. */
  signature: RegExp;
  reader(warnings: Warnings): StatusReader;
  /** When a report was made. Reports that do not say so make no history. */
  reportTime?(report: string): WallTime | undefined;
  /** Its reader follows others' examples of the format, and has not run against a server. */
  isUntried?: true;
}

/** Each member starts with its port, so that no host can pass for an option or a file. */
export function licencePath(members: readonly Member[]): string {
  return members.map(({ host, port }) => `${port}@${host}`).join(",");
}

import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { HOUR_MS } from "@usher/engine";
import { batches } from "../../http/pace.ts";

const KEPT_MS = HOUR_MS;
/** A poll waits this long for groups. Those that come later are added by the next. */
const PATIENCE_MS = 2000;
const USERS_PER_RUN = 500;
const RUN_TIMEOUT_MS = 120_000;
const NO_GROUPS: string[] = [];

/** One line for each argument. A shell runs them all, because starting a process holds up the event loop. */
const ID_OF_EACH = 'for user do printf "%s\\n" "$(id -- "$user" 2>/dev/null)"; done';

/** Reads POSIX's `uid=7(ana) gid=8(eng) groups=8(eng),9(domain users)`. `id 7` prints that too, and is not the user `7`. */
export function groupsInId(user: string, line: string): string[] {
  if (/^\d+$/.test(user) && !line.includes(`(${user}) gid=`)) return [];
  const fromGid = line.slice(line.indexOf(" gid=") + 1 || line.length);
  return [...new Set(Array.from(fromGid.matchAll(/[=,]\d+\((.+?)\)(?=,\d| \w+=|$)/g), ([, name]) => name as string))];
}

/** A run that fails or is cut short gives the lines that it has. */
function runId(users: readonly string[], signal: AbortSignal): Promise<string[]> {
  const options = { env: { PATH: process.env.PATH, LC_ALL: "C" }, timeout: RUN_TIMEOUT_MS, maxBuffer: 2 ** 26, signal };
  return new Promise((resolve) => {
    execFile("/bin/sh", ["-c", ID_OF_EACH, "sh", ...users], options, (_, output) =>
      resolve(output.split("\n").slice(0, -1)),
    );
  });
}

/** The groups that Usher's host gives for users, through whatever directory it uses. */
export class HostGroups {
  private readonly known = new Map<string, { groups: string[]; askedAt: number }>();
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly now: () => number,
    private readonly stopping: AbortSignal,
  ) {}

  /** None until `lookUp` has found them. */
  of(user: string): string[] {
    return this.known.get(user)?.groups ?? NO_GROUPS;
  }

  /** Asks about those that were not asked about lately. */
  async lookUp(users: Iterable<string>): Promise<void> {
    const askedAt = this.now();
    const due: string[] = [];
    for (const user of users) {
      if (Math.abs(askedAt - (this.known.get(user)?.askedAt ?? -Infinity)) < KEPT_MS || /\p{Cc}/u.test(user)) continue;
      this.known.set(user, { groups: this.of(user), askedAt });
      due.push(user);
    }
    if (due.length === 0) return;
    this.running = this.running.then(() => this.ask(due, askedAt));
    await Promise.race([this.running, sleep(PATIENCE_MS, undefined, { ref: false })]);
  }

  /** Resolves when every user that has been asked about is known. */
  settled(): Promise<void> {
    return this.running;
  }

  private async ask(users: readonly string[], askedAt: number): Promise<void> {
    for (const some of batches(users, USERS_PER_RUN)) {
      if (this.stopping.aborted) return;
      const lines = await runId(some, this.stopping).catch(() => []);
      for (const [index, user] of some.slice(0, lines.length).entries())
        this.known.set(user, { groups: groupsInId(user, lines[index] as string), askedAt });
    }
  }
}

import { setMaxListeners } from "node:events";
import { addressOf } from "@usher/engine";
import pLimit from "p-limit";
import type { Core } from "../core.ts";
import { STATUS_LIMIT_MB } from "../imports/limits.ts";
import type { ImportWorkers } from "../imports/service.ts";
import type { LiveService } from "../live/service.ts";
import type { PollClaims } from "./claims.ts";
import { Pace } from "./pace.ts";
import { readPoll } from "./read-poll.ts";
import { runProgram } from "./run-program.ts";
import { type Command, type Target, targetKey } from "./targets.ts";

interface Needs extends Pick<Core, "config" | "log" | "now"> {
  live: Pick<LiveService, "applyPoll">;
  claims: PollClaims;
  workers: ImportWorkers;
}

export interface Polled {
  target: Target;
  command: Command;
}

const POLLS_AT_ONCE = 16;
/** A poll is stale once this many later ones are overdue. */
const MISSED_POLLS = 3;

/** Runs the polls of servers, each no sooner than its pace allows. */
export class Poller {
  /** By `targetKey`. */
  planned = new Map<string, Polled>();
  readonly #needs: Needs;
  readonly #limit = pLimit(POLLS_AT_ONCE);
  readonly #closing = new AbortController();
  readonly #running = new Map<string, Promise<void>>();
  readonly #paces = new Map<string, Pace>();

  constructor(needs: Needs) {
    this.#needs = needs;
    setMaxListeners(POLLS_AT_ONCE, this.#closing.signal);
  }

  /** Resolves once the poll that is due or under way, if any, is recorded. `isWanted` is asked only where it decides. */
  async pollIfDue(polled: Polled, isWanted: () => boolean): Promise<void> {
    const key = targetKey(polled.target);
    const pace = this.#paces.get(key) ?? new Pace(this.#needs.config.pollIntervalMs);
    this.#paces.set(key, pace);
    const gapMs = this.#running.has(key) ? undefined : pace.due(performance.now(), isWanted);
    if (gapMs !== undefined) {
      const done = this.#limit(() => this.#poll(polled, pace, gapMs))
        .catch((error: unknown) => this.#needs.log.error({ err: error, server: key }, "A poll could not be recorded"))
        .finally(() => this.#running.delete(key));
      this.#running.set(key, done);
    }
    await this.#running.get(key);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#running.values());
  }

  async #poll({ target, command }: Polled, pace: Pace, gapMs: number): Promise<void> {
    const { config, log, now, live, claims, workers } = this.#needs;
    const { signal } = this.#closing;
    const server = targetKey(target);
    const at = now();
    pace.tried(performance.now());
    if (signal.aborted || !(await claims.claim(server, at, gapMs)) || signal.aborted) return;

    const timeoutMs = config.pollTimeoutMs;
    const began = performance.now();
    const run = await runProgram(command, { timeoutMs, outputMb: STATUS_LIMIT_MB, signal });
    pace.polled(began, performance.now());
    const finding = "error" in run ? run : await readPoll(workers, run.output, target, at);
    if (signal.aborted) return;
    if ("error" in finding) log.warn({ server, reason: finding.error.en }, "A poll failed");
    // Servers that never answer must not make those behind them in the queue look stale.
    const staleAfterMs = MISSED_POLLS * pace.usualGapMs + Math.ceil(this.planned.size / POLLS_AT_ONCE) * timeoutMs;
    await live.applyPoll([{ server: addressOf(target), at, staleAfterMs, ...finding }]);
  }
}

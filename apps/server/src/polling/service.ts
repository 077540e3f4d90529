import { setMaxListeners } from "node:events";
import { addressOf } from "@usher/engine";
import pLimit from "p-limit";
import type { Core } from "../core.ts";
import { STATUS_LIMIT_MB } from "../imports/limits.ts";
import type { ImportWorkers } from "../imports/service.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { PollClaims } from "./claims.ts";
import { readPoll } from "./read-poll.ts";
import { runProgram } from "./run-program.ts";
import { type Command, commandFor, pollableManagers, type Target, targetKey, targetsIn } from "./targets.ts";

export interface PollingService {
  /** Apart from those of imports, so that no upload delays a poll. */
  workers: ImportWorkers;
  close(): Promise<void>;
}

interface Needs extends Core {
  policy: Pick<PolicyService, "current" | "onChange">;
  live: Pick<LiveService, "applyPoll" | "forgetPolls">;
}

const POLLS_AT_ONCE = 16;
const LONGEST_TICK_MS = 1_000;
/** A poll is stale once this many later ones are overdue. */
const MISSED_POLLS = 3;

/** Polls each server for which a program is configured, every `pollIntervalMs`. */
export async function startPolling({ config, store, threads, log, now, policy, live }: Needs): Promise<PollingService> {
  const { pollIntervalMs: intervalMs, pollTimeoutMs: timeoutMs } = config;
  const claims = new PollClaims(store);
  const limit = pLimit(POLLS_AT_ONCE);
  const workers: ImportWorkers = threads.workers("import", "polls");
  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(POLLS_AT_ONCE, signal);
  const running = new Map<string, Promise<void>>();
  const dueAt = new Map<string, number>();

  function plan(): Map<string, [Target, Command]> {
    return new Map(
      targetsIn(policy.current().pools).flatMap((target) => {
        const command = commandFor(target, config);
        return command ? [[targetKey(target), [target, command]]] : [];
      }),
    );
  }
  let planned = plan();

  async function poll(key: string, target: Target, command: Command): Promise<void> {
    const at = now();
    // Whoever loses the claim looks again sooner, to take over from an instance that has gone.
    dueAt.set(key, performance.now() + intervalMs / 4);
    if (signal.aborted || !(await claims.claim(key, at, intervalMs)) || signal.aborted) return;
    dueAt.set(key, performance.now() + intervalMs);

    const run = await runProgram(command, { timeoutMs, outputMb: STATUS_LIMIT_MB, signal });
    const finding = "error" in run ? run : await readPoll(workers, run.output, target, at);
    if (signal.aborted) return;
    if ("error" in finding) log.warn({ server: key, reason: finding.error.en }, "A poll failed");
    // Servers that never answer must not make those behind them in the queue look stale.
    const staleAfterMs = MISSED_POLLS * intervalMs + Math.ceil(planned.size / POLLS_AT_ONCE) * timeoutMs;
    await live.applyPoll([{ server: addressOf(target), at, staleAfterMs, ...finding }]);
  }

  function startDuePolls(): void {
    for (const [key, [target, command]] of planned) {
      if (running.has(key) || (dueAt.get(key) ?? 0) > performance.now()) continue;
      const done = limit(poll, key, target, command)
        .catch((error: unknown) => log.error({ err: error, server: key }, "A poll could not be recorded"))
        .finally(() => running.delete(key));
      running.set(key, done);
    }
  }

  // An SQLite store has no other instance, so a server that this one does not poll is no longer polled, and not stale.
  const abandoned = store.dialect === "sqlite" ? (await claims.servers()).filter((key) => !planned.has(key)) : [];
  if (abandoned.length > 0) {
    await live.forgetPolls(abandoned);
    await claims.drop(abandoned);
  }
  if (pollableManagers(config).length === 0) return { workers, close: async () => {} };

  const stopListening = policy.onChange((state, before) => {
    if (state.pools !== before.pools) planned = plan();
  });
  const timer = setInterval(startDuePolls, Math.min(LONGEST_TICK_MS, intervalMs / 4));
  startDuePolls();
  return {
    workers,
    async close(): Promise<void> {
      stopListening();
      clearInterval(timer);
      closing.abort();
      await Promise.all(running.values());
    },
  };
}

import type { Core } from "../core.ts";
import type { Database } from "../store/store.ts";
import { RuleFiles } from "./files/rule-files.ts";
import { emptyState, nextState, type PolicyState } from "./policy-state.ts";
import { readEdits, readHead } from "./revision-store.ts";
import { isSample, SAMPLES } from "./samples.ts";
import { prepareWrite, type Write, type Written } from "./write.ts";

export type { PolicyState };

type Listener = (now: PolicyState, before: PolicyState) => void;

export interface PolicyService {
  current(): PolicyState;
  at(revision: number): Promise<PolicyState | undefined>;
  /** Returns the function that stops listening. */
  onChange(listener: Listener): () => void;
  /** Catches up with other instances now, rather than when their notice arrives. */
  refresh(): Promise<void>;
  /** The one way to change anything. */
  write(write: Write): Promise<Written>;
  /** The revision that last changed an item of the current state. */
  revisionOf(document: object): number;
  hasSamples(): boolean;
  files: RuleFiles;
  close(): Promise<void>;
}

/** Names both the lock and the channel. */
const POLICY = "policy";
const RETRY_MS = 500;
const PAST_STATES_KEPT = 4;

export async function startPolicy({
  config,
  store,
  log,
  now,
}: Pick<Core, "config" | "store" | "log" | "now">): Promise<PolicyService> {
  let state = emptyState(config.timeZone);
  let queue: Promise<unknown> = Promise.resolve();
  let retry: NodeJS.Timeout | undefined;
  const files = new RuleFiles();
  const listeners = new Set<Listener>();
  const revisions = new WeakMap<object, number>();
  const pastStates = new Map<number, PolicyState>();

  /** `state` moves only inside these jobs, one at a time. */
  function inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = queue.then(job);
    queue = result.catch(() => {});
    return result;
  }

  function publish(next: PolicyState): void {
    const before = state;
    if (next === before) return;
    state = next;
    for (const listener of listeners) {
      try {
        listener(next, before);
      } catch (err) {
        log.error({ err }, "a listener failed on a policy change");
      }
    }
  }

  async function latest(db: Database): Promise<PolicyState> {
    const head = await readHead(db);
    if (head === state.revision) return state;
    // A store that has gone backwards was restored from a backup.
    if (head < state.revision) pastStates.clear();
    const known = head > state.revision ? state : emptyState(config.timeZone);
    const edits = await readEdits(db, known.revision, head);
    for (const { after, revision } of edits) if (after) revisions.set(after, revision);
    return nextState(known, edits, head);
  }

  function refresh(): Promise<void> {
    return inTurn(async () => publish(await latest(store.db)));
  }

  function follow(): void {
    clearTimeout(retry);
    refresh().catch((err) => {
      log.warn({ err }, "could not read the latest rules; trying again");
      retry = setTimeout(follow, RETRY_MS).unref();
    });
  }

  function write(request: Write): Promise<Written> {
    return inTurn(async () => {
      publish(await latest(store.db));
      // Compiling and checking come before the lock, which on SQLite also keeps admissions waiting.
      const hopedFor = await prepareWrite(state, request, now());
      if (!hopedFor.insert) return hopedFor;
      const written = await store.transaction(POLICY, async (trx) => {
        const base = await latest(trx);
        const prepared = base === state ? hopedFor : await prepareWrite(base, request, now());
        if (!prepared.insert) return prepared;
        await prepared.insert(trx);
        await store.notify(POLICY, String(prepared.state.revision), trx);
        return prepared;
      });
      for (const { after } of written.changes) if (after) revisions.set(after, written.state.revision);
      publish(written.state);
      return written;
    });
  }

  async function at(revision: number): Promise<PolicyState | undefined> {
    if (revision > state.revision) await refresh();
    const from = state;
    if (revision === from.revision) return from;
    if (!(revision >= 0 && revision < from.revision)) return undefined;
    const past =
      pastStates.get(revision) ?? (await nextState(from, await readEdits(store.db, from.revision, revision), revision));
    pastStates.set(revision, past);
    if (pastStates.size > PAST_STATES_KEPT) pastStates.delete(pastStates.keys().next().value as number);
    return past;
  }

  const stopListening = store.listen(POLICY, follow);
  await refresh();
  if (config.demo) {
    await write({ actor: "Usher", action: "addSamples", plan: ({ revision }) => (revision === 0 ? SAMPLES : {}) });
  }

  return {
    current: () => state,
    at,
    refresh,
    write,
    files,
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    revisionOf: (document) => revisions.get(document) ?? 0,
    hasSamples: () => state.pools.some((pool) => isSample("pool", pool)),
    async close() {
      stopListening();
      await Promise.all([queue, files.close()]);
      clearTimeout(retry);
    },
  };
}

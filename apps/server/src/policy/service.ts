import type { Locale } from "@usher/engine";
import type { Core } from "../core.ts";
import type { Database } from "../store/store.ts";
import { RuleFiles } from "./files/rule-files.ts";
import { requireOverride } from "./override.ts";
import { type Change, changesBetween, type PolicySet, visibleChanges } from "./policy-set.ts";
import { emptyState, nextState, type PolicyState } from "./policy-state.ts";
import type { Revision } from "./revision.ts";
import { insertRevision, readEdits, readHead } from "./revision-store.ts";
import { isSample, SAMPLES } from "./samples.ts";

export type { PolicyState };

export interface Write extends Pick<Revision, "actor" | "action" | "restoredFrom"> {
  /** The sections as they should become. It may throw a Problem, and runs again if another instance writes first. */
  plan(state: PolicyState): Partial<PolicySet>;
  /** The caller's reason, in case the change needs one. */
  override?: string;
  locale?: Locale;
}

export interface Written {
  state: PolicyState;
  /** Empty, and no revision made, where everything was as wanted already. */
  changes: readonly Change[];
}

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

  async function prepare(base: PolicyState, write: Write): Promise<Written & Pick<Revision, "override">> {
    const changes = changesBetween(base, write.plan(base));
    if (changes.length === 0) return { state: base, changes };
    const next = nextState(base, changes);
    return { state: next, changes, override: await requireOverride(base, next, changes, { ...write, now: now() }) };
  }

  function write(request: Write): Promise<Written> {
    return inTurn(async () => {
      publish(await latest(store.db));
      // Compiling and checking come before the lock, which on SQLite also keeps admissions waiting.
      const hopedFor = await prepare(state, request);
      if (hopedFor.changes.length === 0) return hopedFor;
      const written = await store.transaction(POLICY, async (trx) => {
        const base = await latest(trx);
        const prepared = base === state ? hopedFor : await prepare(base, request);
        const { changes, override } = prepared;
        if (changes.length === 0) return prepared;
        const { actor, action, restoredFrom } = request;
        const { revision } = prepared.state;
        const changeCount = visibleChanges(changes).length;
        const at = new Date(now()).toISOString();
        await insertRevision(trx, { revision, at, actor, action, changeCount, restoredFrom, override }, changes);
        await store.notify(POLICY, String(revision), trx);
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
      pastStates.get(revision) ?? nextState(from, await readEdits(store.db, from.revision, revision), revision);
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

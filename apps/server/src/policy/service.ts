import { type PolicySet, poolLabel } from "@usher/engine";
import pLimit from "p-limit";
import type { Core } from "../core.ts";
import { Problem } from "../http/problem.ts";
import { sharedCall } from "../http/shared-call.ts";
import { betweenLiveCommits } from "../store/journal-lock.ts";
import type { Database } from "../store/store.ts";
import { BodyWorker } from "./bodies/body-worker.ts";
import { replaceSections } from "./changes.ts";
import { readChanges, readRevision } from "./history/read-history.ts";
import { messages } from "./messages.ts";
import {
  applyPlan,
  compileState,
  emptyPolicy,
  type PolicyState,
  type SavedPolicy,
  withVersions,
} from "./policy-state.ts";
import type { Revision } from "./revision.ts";
import { beginRevision, findReceipt, finishRevision, readEdits, readHead } from "./revision-store.ts";
import { isUneditedSample, SAMPLES } from "./samples.ts";
import { type Prepared, prepareWrite, type Write, type Written } from "./write.ts";

export type { PolicyState };

type Listener = (now: PolicyState, before: PolicyState) => void;

export interface PolicyService {
  current(): SavedPolicy;
  at(revision: number): Promise<PolicyState | undefined>;
  /** Like `at`, without the cost of compiling. */
  documentsAt(revision: number): Promise<PolicySet | undefined>;
  /** Returns the function that stops listening. */
  onChange(listener: Listener): () => void;
  /** Catches up with other instances now, rather than when their notice arrives. */
  refresh(): Promise<void>;
  /** The one way to change anything. */
  write(write: Write): Promise<Written>;
  /** Throws what `write` would throw, and saves nothing. By default it is tried now, on what is saved. */
  rehearse(write: Write, when?: { on: SavedPolicy; at: number }): Promise<Prepared>;
  /** The write that had this key, once those in hand are done. */
  lookUp(key: string): Promise<Written | undefined>;
  hasSamples(): boolean;
  bodies: BodyWorker;
  close(): Promise<void>;
}

/** Names the channel too. */
export const POLICY_LOCK = "policy";
const PAST_SETS_KEPT = 4;
/** More changes than this are stored ahead of SQLite's transaction, which keeps admissions waiting. */
const CHANGES_IN_TRANSACTION = 20;

export async function startPolicy({
  config,
  store,
  log,
  now,
  threads,
}: Pick<Core, "config" | "store" | "log" | "now" | "threads">): Promise<PolicyService> {
  let state = emptyPolicy(config.timeZone);
  const inTurn = pLimit(1);
  const bodies = new BodyWorker(threads);
  const listeners = new Set<Listener>();
  const pastSets = new Map<number, PolicySet>();
  /** Settles once this instance's write is published, which spares reading it back. */
  let committing: Promise<unknown> | undefined;

  function publish(next: SavedPolicy): void {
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

  async function latest(db: Database): Promise<SavedPolicy> {
    const from = state;
    const head = await readHead(db);
    if (head === from.revision) return from;
    // A store that has gone backwards was restored from a backup.
    if (head < from.revision) pastSets.clear();
    const known = head > from.revision ? from : emptyPolicy(config.timeZone);
    const plan = await readEdits(db, known.revision, head);
    return withVersions(await compileState(applyPlan(known, plan), head, known), known, plan.edits);
  }

  const refresh = sharedCall(async () => {
    if ((await readHead(store.db)) === state.revision) return;
    await committing;
    const from = state;
    const next = await latest(store.db);
    if (state === from || next.revision > state.revision) publish(next);
  });

  function prepare(saved: SavedPolicy, request: Write, db: Database, time = now()): Promise<Prepared> {
    return prepareWrite(saved, request, { db, now: time, requireApproval: config.requireApproval });
  }

  async function pastWrite(revision: number): Promise<Written> {
    const changes = await readChanges(store.db, (await readRevision(store.db, revision)) as Revision);
    return { state: (await at(revision)) as PolicyState, changes };
  }

  /** The revision that an earlier try of this write made. */
  async function repeated(db: Database, { receipt, locale = "en" }: Write): Promise<number | undefined> {
    const first = receipt && (await findReceipt(db, receipt.key));
    if (first && first.requestDigest !== receipt.requestDigest) {
      throw new Problem(422, "KeyReused", messages[locale].keyReused);
    }
    return first?.revision;
  }

  async function save(request: Write): Promise<Written | number> {
    await refresh();
    const saved = state;
    const earlier = await repeated(store.db, request);
    if (earlier !== undefined) return earlier;
    // Compiling and checking come before the lock.
    const hopedFor = await prepare(saved, request, store.db);
    if (hopedFor.changes.length === 0 && !request.alongside) return hopedFor;
    const isBegun = store.dialect === "sqlite" && hopedFor.changes.length > CHANGES_IN_TRANSACTION;
    if (isBegun) await beginRevision(store.db, hopedFor.state.revision, hopedFor.changes);

    let markPublished = (): void => {};
    try {
      const written = await store.transaction(POLICY_LOCK, async (trx) => {
        const base = await latest(trx);
        const raced = base === saved ? undefined : await repeated(trx, request);
        if (raced !== undefined) return raced;
        const prepared = base === saved ? hopedFor : await prepare(base, request, trx);
        const { entry, changes } = prepared;
        await request.alongside?.(trx, prepared.state.revision);
        if (changes.length === 0) return prepared;
        if (!isBegun) await beginRevision(trx, entry.revision, changes);
        await finishRevision(trx, entry, request.receipt);
        await store.notify(POLICY_LOCK, String(entry.revision), trx);
        // Before `committing` is set: the live commit that this waits for may itself be refreshing the policy.
        await betweenLiveCommits(store, trx);
        committing = new Promise<void>((resolve) => {
          markPublished = resolve;
        });
        return prepared;
      });
      if (typeof written !== "number" && written.state.revision > state.revision) publish(written.state);
      return written;
    } finally {
      markPublished();
    }
  }

  async function write(request: Write): Promise<Written> {
    const written = await inTurn(() => save(request));
    return typeof written === "number" ? pastWrite(written) : written;
  }

  async function documentsAt(revision: number): Promise<PolicySet | undefined> {
    if (revision > state.revision) await refresh();
    const from = state;
    if (revision === from.revision) return from;
    if (!(revision >= 0 && revision < from.revision)) return undefined;
    const past = pastSets.get(revision) ?? applyPlan(from, await readEdits(store.db, from.revision, revision));
    pastSets.set(revision, past);
    if (pastSets.size > PAST_SETS_KEPT) pastSets.delete(pastSets.keys().next().value as number);
    return past;
  }

  async function at(revision: number): Promise<PolicyState | undefined> {
    if (revision === state.revision) return state;
    const set = await documentsAt(revision);
    return set && compileState(set, revision, state);
  }

  const stopListening = store.listen(POLICY_LOCK, refresh);
  await refresh();
  if (config.demo) {
    const plan: Write["plan"] = (saved) => replaceSections(saved, saved.revision === 0 ? SAMPLES : {});
    await write({ actor: "Usher", action: "addSamples", plan });
  }

  return {
    current: () => state,
    at,
    documentsAt,
    refresh,
    write,
    rehearse: (request, when) => prepare(when?.on ?? state, request, store.db, when?.at),
    async lookUp(key) {
      const first = await inTurn(() => store.transaction(POLICY_LOCK, (trx) => findReceipt(trx, key)));
      return first && pastWrite(first.revision);
    },
    bodies,
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    hasSamples: () => SAMPLES.pools.some((pool) => isUneditedSample(state, "pool", poolLabel(pool))),
    async close() {
      stopListening();
      await inTurn(() => {});
    },
  };
}

import { isBuiltIn, type Locale } from "@usher/engine";
import type { Core } from "../core.ts";
import { invalidInput } from "../http/input.ts";
import { paced } from "../http/pace.ts";
import { Problem } from "../http/problem.ts";
import type { Body } from "../policy/bodies/schemas.ts";
import { findDocument } from "../policy/changes.ts";
import { describeStale, isStale, refuseConflicts } from "../policy/conflicts.ts";
import { documentKey, type VersionedEdit } from "../policy/edits.ts";
import { isSameDocument } from "../policy/fingerprint.ts";
import { messages as policyMessages } from "../policy/messages.ts";
import type { SavedPolicy } from "../policy/policy-state.ts";
import { POLICY_LOCK, type PolicyService } from "../policy/service.ts";
import { requireSound } from "../policy/soundness.ts";
import { transition, type Write } from "../policy/write.ts";
import type { Writer } from "../policy/write-request.ts";
import type { Database } from "../store/store.ts";
import { messages } from "./messages.ts";
import { type Content, hasEnded, opened, type Person, type ProposalRecord } from "./record.ts";
import { nextId, readEdits, readRecord, saveEdits, saveRecord } from "./store.ts";

export type ProposalDeps = Pick<Core, "store" | "now"> & { policy: PolicyService };

const CONFLICT_STATES_KEPT = 1000;

export function requireActive(record: ProposalRecord, locale: Locale): void {
  if (hasEnded(record))
    throw new Problem(409, "ProposalEnded", messages[locale][record.applied ? "applied" : "closed"]);
}

/** A mistyped id would be approved and applied, and delete nothing. What a colleague has deleted since is a conflict instead. */
function requireDeletable(saved: SavedPolicy, edit: VersionedEdit, index: number, locale: Locale): void {
  const { kind, id } = edit;
  if (findDocument(saved, kind, id) !== null || isStale(saved, edit)) return;
  const say = policyMessages[locale];
  const message = kind === "rule" && isBuiltIn(id) ? say.builtIn(id) : say.notFound(kind, id);
  throw invalidInput([{ path: `edits.${index}.id`, message }], locale);
}

/** Every change to a proposal holds the policy's lock, so none can come between its approval and its write. */
export class Proposals {
  /** By the id of a list of edits. */
  readonly #conflicted = new Map<string, { revision: number; is: boolean }>();

  constructor(private readonly deps: ProposalDeps) {}

  async find(id: string, locale: Locale, db: Database = this.deps.store.db): Promise<ProposalRecord> {
    const record = await readRecord(db, id);
    if (!record) throw new Problem(404, "NotFound", messages[locale].notFound(id));
    return record;
  }

  edits(record: ProposalRecord): Promise<VersionedEdit[]> {
    return readEdits(this.deps.store.db, record);
  }

  async isConflicted(record: ProposalRecord): Promise<boolean> {
    if (hasEnded(record)) return false;
    const saved = this.deps.policy.current();
    const known = this.#conflicted.get(record.editsId);
    if (known?.revision === saved.revision) return known.is;
    const is = (await this.edits(record)).some((edit) => isStale(saved, edit));
    if (this.#conflicted.size >= CONFLICT_STATES_KEPT) this.#conflicted.clear();
    this.#conflicted.set(record.editsId, { revision: saved.revision, is });
    return is;
  }

  /**
   * Checks and stores what a proposal is to say. An edit that names no version is made from what is saved now, unless
   * it only repeats one of `earlier`: a new title must not hide a conflict.
   */
  async compose(body: Body<"proposal">, locale: Locale, earlier: readonly VersionedEdit[] = []): Promise<Content> {
    const saved = this.deps.policy.current();
    const byKey = new Map(earlier.map((edit) => [documentKey(edit), edit]));
    const edits: VersionedEdit[] = [];
    for await (const [index, edit] of paced(body.edits.entries())) {
      const old = byKey.get(documentKey(edit));
      const seen = old && isSameDocument(old.value, edit.value) ? old.version : saved.revision;
      const versioned = edit.version === undefined ? { ...edit, version: body.basedOn ?? seen } : edit;
      // An edit with a version of its own was made from a document.
      if (edit.value === null && edit.version === undefined) requireDeletable(saved, versioned, index, locale);
      edits.push(versioned);
    }
    await requireSound(saved, (await transition(saved, { edits })).after, { edits }, locale).catch((error) => {
      throw error instanceof Problem && error.code === "ListInUse"
        ? invalidInput(error.members?.errors ?? [], locale)
        : error;
    });
    const { title, description } = body;
    const editsId = await saveEdits(this.deps.store.db, edits);
    return { title, description, editsId, editCount: edits.length, baseRevision: saved.revision };
  }

  open(content: Content, author: Person): Promise<ProposalRecord> {
    return this.deps.store.transaction(POLICY_LOCK, async (trx) => {
      const record = opened(await nextId(trx), content, author, this.#timestamp());
      await saveRecord(trx, record);
      return record;
    });
  }

  /** `change` is given the latest record and the time, and may throw. */
  update(
    id: string,
    locale: Locale,
    change: (record: ProposalRecord, at: string, db: Database) => ProposalRecord | Promise<ProposalRecord>,
  ): Promise<ProposalRecord> {
    return this.deps.store.transaction(POLICY_LOCK, async (trx) => {
      const at = this.#timestamp();
      const record = { ...(await change(await this.find(id, locale, trx), at, trx)), updatedAt: at };
      await saveRecord(trx, record);
      return record;
    });
  }

  /** The revision and the proposal's end are one transaction. */
  async apply(seen: ProposalRecord, writer: Pick<Write, keyof Writer>): Promise<void> {
    await this.deps.policy.write(await this.#toWrite(seen, writer));
  }

  /** Refuses now what would be refused then. An override covers only the objections that there are now. */
  async schedule(seen: ProposalRecord, at: string, writer: Writer): Promise<ProposalRecord> {
    const { actor, locale } = writer;
    const { entry, covers } = await this.deps.policy.rehearse(await this.#toWrite(seen, writer));
    const excuse = entry.override && { reason: entry.override.reason, covers };
    const scheduled = { at, writer: { actor, locale, excuse, isAdmin: entry.override?.unapproved } };
    return this.update(seen.id, locale, (record) => {
      requireAsSeen(record, seen, locale);
      return { ...record, scheduled, failure: undefined };
    });
  }

  async #toWrite(seen: ProposalRecord, writer: Pick<Write, keyof Writer>): Promise<Write> {
    const { id, title, approvals } = seen;
    const { actor: by, locale = "en" } = writer;
    const edits = await this.edits(seen);
    let baseRevision = 0;
    return {
      ...writer,
      action: "proposal",
      proposal: { id, title },
      approvedBy: approvals.map(({ name }) => name),
      plan: async (saved) => {
        requireAsSeen(await this.find(id, locale), seen, locale);
        refuseConflicts(await describeStale(this.deps.store.db, saved, edits), saved, locale);
        baseRevision = saved.revision;
        return { edits };
      },
      alongside: async (db, revision) => {
        const record = await this.find(id, locale, db);
        requireAsSeen(record, seen, locale);
        const at = this.#timestamp();
        const settled = { scheduled: undefined, failure: undefined, updatedAt: at };
        await saveRecord(db, { ...record, ...settled, baseRevision, applied: { revision, at, by } });
      },
    };
  }

  #timestamp(): string {
    return new Date(this.deps.now()).toISOString();
  }
}

/** Throws if it has ended, been rewritten or rescheduled, or lost its approvals. */
export function requireAsSeen(record: ProposalRecord, seen: ProposalRecord, locale: Locale): void {
  requireActive(record, locale);
  const isSame = record.version === seen.version && record.scheduled?.at === seen.scheduled?.at;
  if (isSame && record.approvals.length >= seen.approvals.length) return;
  throw new Problem(412, "PreconditionFailed", messages[locale].rewritten);
}

import { isBuiltIn, type Locale } from "@usher/engine";
import { readRoles } from "../access/current-roles.ts";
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
import { forecastSchedule, type ScheduledWrite } from "./forecast.ts";
import { messages } from "./messages.ts";
import type { Proposal, Refusal } from "./proposal.ts";
import {
  type Content,
  hasApproved,
  hasEnded,
  opened,
  type Person,
  type ProposalRecord,
  toProposal,
  underRoles,
} from "./record.ts";
import { nextId, readDue, readEdits, readOpenedBy, readRecord, readRecords, saveEdits, saveRecord } from "./store.ts";

export type ProposalDeps = Pick<Core, "config" | "store" | "now"> & { policy: PolicyService };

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

function isSameEdit(one: VersionedEdit, other: VersionedEdit | undefined): boolean {
  const isSameOrigin = one.version === other?.version && one.renamedFrom === other?.renamedFrom;
  return other !== undefined && isSameOrigin && isSameDocument(one.value, other.value);
}

/** Without the approvals that have lapsed. */
async function asTheyStand(db: Database, records: ProposalRecord[]): Promise<ProposalRecord[]> {
  const mayLapse = (record: ProposalRecord): boolean =>
    !hasEnded(record) && (record.approvals.length > 0 || record.scheduled !== undefined);
  if (!records.some(mayLapse)) return records;
  const roles = await readRoles(db);
  return records.map((record) => (mayLapse(record) ? underRoles(record, roles) : record));
}

/** Every change to a proposal holds the policy's lock, so none can come between its approval and its write. */
export class Proposals {
  /** By the id of a list of edits. */
  readonly #conflicted = new Map<string, { revision: number; is: boolean }>();
  readonly #forecasts = new Map<Locale, { basis: string; obstacles: Promise<Map<string, Refusal>> }>();

  constructor(private readonly deps: ProposalDeps) {}

  async find(id: string, locale: Locale, db: Database = this.deps.store.db): Promise<ProposalRecord> {
    const record = await readRecord(db, id);
    if (!record) throw new Problem(404, "NotFound", messages[locale].notFound(id));
    return (await asTheyStand(db, [record]))[0] as ProposalRecord;
  }

  async list(filter: Parameters<typeof readRecords>[1]): Promise<ProposalRecord[]> {
    const { db } = this.deps.store;
    return asTheyStand(db, await readRecords(db, filter));
  }

  /** In the order in which they fall due. */
  async dueBy(time: number): Promise<ProposalRecord[]> {
    const { db } = this.deps.store;
    return asTheyStand(db, await readDue(db, time));
  }

  /** Reading leaves them out already. Storing that keeps the counts by state true, and a returning approver's void. */
  async dropLapsedApprovals(): Promise<void> {
    const { db } = this.deps.store;
    const stored = await readRecords(db, { states: ["approved", "scheduled"] });
    for (const [index, record] of (await asTheyStand(db, stored)).entries()) {
      if (record !== stored[index]) await this.update(record.id, "en", (latest) => latest);
    }
  }

  async describe(records: readonly ProposalRecord[], locale: Locale): Promise<Proposal[]> {
    const obstacles = records.some(({ scheduled }) => scheduled) ? await this.#forecast(locale) : undefined;
    const proposals: Proposal[] = [];
    for (const record of records)
      proposals.push(toProposal(record, await this.#isConflicted(record), obstacles?.get(record.id)));
    return proposals;
  }

  /** Once a time is set it is part of what was approved, and only an approver can choose another. */
  approvalsFor(record: ProposalRecord, person: Person, at?: string): ProposalRecord["approvals"] {
    const isMoved = this.deps.config.requireApproval && record.scheduled !== undefined && record.scheduled.at !== at;
    return isMoved && !hasApproved(record, person) ? [] : record.approvals;
  }

  edits(record: ProposalRecord): Promise<VersionedEdit[]> {
    return readEdits(this.deps.store.db, record);
  }

  async #isConflicted(record: ProposalRecord): Promise<boolean> {
    if (hasEnded(record)) return false;
    const saved = this.deps.policy.current();
    const known = this.#conflicted.get(record.editsId);
    if (known?.revision === saved.revision) return known.is;
    const is = (await this.edits(record)).some((edit) => isStale(saved, edit));
    if (this.#conflicted.size >= CONFLICT_STATES_KEPT) this.#conflicted.clear();
    this.#conflicted.set(record.editsId, { revision: saved.revision, is });
    return is;
  }

  async #forecast(locale: Locale): Promise<Map<string, Refusal>> {
    const { policy } = this.deps;
    const records = await this.dueBy(Number.MAX_SAFE_INTEGER);
    const basis = JSON.stringify([policy.current().revision, records]);
    const known = this.#forecasts.get(locale);
    if (known?.basis === basis) return known.obstacles;
    const writes = records.map(async (record): Promise<ScheduledWrite> => {
      const { at, writer } = record.scheduled as NonNullable<ProposalRecord["scheduled"]>;
      return { id: record.id, title: record.title, at, write: await this.#toWrite(record, { ...writer, locale }) };
    });
    const obstacles = Promise.all(writes).then((schedule) => forecastSchedule(policy, schedule, locale));
    this.#forecasts.set(locale, { basis, obstacles });
    obstacles.catch(() => this.#forecasts.delete(locale));
    return obstacles;
  }

  /**
   * Checks and stores what a proposal is to say. An edit that names no version is made from what is saved now, unless
   * it only repeats one of `earlier`: a new title must not hide a conflict. Gives `earlier` itself if nothing is new.
   */
  async compose(body: Body<"proposal">, locale: Locale, earlier?: ProposalRecord): Promise<Content> {
    const saved = this.deps.policy.current();
    const byKey = new Map((earlier ? await this.edits(earlier) : []).map((edit) => [documentKey(edit), edit]));
    const edits: VersionedEdit[] = [];
    const { title, description } = body;
    let isSame = title === earlier?.title && description === earlier.description && body.edits.length === byKey.size;
    for await (const [index, edit] of paced(body.edits.entries())) {
      const old = byKey.get(documentKey(edit));
      const seen = old && isSameDocument(old.value, edit.value) ? old.version : saved.revision;
      const versioned = edit.version === undefined ? { ...edit, version: body.basedOn ?? seen } : edit;
      // An edit with a version of its own was made from a document.
      if (edit.value === null && edit.version === undefined) requireDeletable(saved, versioned, index, locale);
      edits.push(versioned);
      isSame &&= isSameEdit(versioned, old);
    }
    if (earlier && isSame) return earlier;
    await requireSound(saved, (await transition(saved, { edits })).after, { edits }, locale).catch((error) => {
      throw error instanceof Problem && error.code === "ListInUse"
        ? invalidInput(error.members?.errors ?? [], locale)
        : error;
    });
    const editsId = await saveEdits(this.deps.store.db, edits);
    return { title, description, editsId, editCount: edits.length, baseRevision: saved.revision };
  }

  /** A repeat of a request with the same key gets the proposal that the first one opened. */
  open(
    content: Content,
    author: Person,
    { receipt, locale }: Writer,
  ): Promise<{ record: ProposalRecord; isNew: boolean }> {
    return this.deps.store.transaction(POLICY_LOCK, async (trx) => {
      const first = receipt && (await readOpenedBy(trx, receipt.key));
      if (first && first.receipt?.requestDigest !== receipt.requestDigest) {
        throw new Problem(422, "KeyReused", policyMessages[locale].keyReused);
      }
      if (first) return { record: first, isNew: false };
      const record = { ...opened(await nextId(trx), content, author, this.#timestamp()), receipt };
      await saveRecord(trx, record);
      return { record, isNew: true };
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

  /** Applies it now, or schedules it, for a person. */
  async request(seen: ProposalRecord, person: Person, writer: Writer, at?: string): Promise<void> {
    const approvals = this.approvalsFor(seen, person, at);
    try {
      if (at === undefined) await this.apply({ ...seen, approvals }, writer);
      else await this.#schedule({ ...seen, approvals }, person, writer, at);
    } catch (error) {
      const isOverTime = error instanceof Problem && error.code === "NeedsApproval" && seen.approvals.length > 0;
      throw isOverTime ? new Problem(409, error.code, messages[writer.locale].timeApproved, error.members) : error;
    }
  }

  /** Refuses now what would be refused then. An override covers only the objections that there are now. */
  async #schedule(seen: ProposalRecord, person: Person, writer: Writer, at: string): Promise<void> {
    const { actor, locale } = writer;
    const { entry, covers } = await this.deps.policy.rehearse(await this.#toWrite(seen, writer));
    const excuse = entry.override && { reason: entry.override.reason, covers };
    const scheduled = { at, byId: person.id, writer: { actor, locale, excuse, isAdmin: entry.override?.unapproved } };
    await this.update(seen.id, locale, (record) => {
      requireAsSeen(record, seen, locale);
      return { ...record, scheduled, approvals: this.approvalsFor(record, person, at), failure: undefined };
    });
  }

  async #toWrite(seen: ProposalRecord, writer: Pick<Write, keyof Writer>): Promise<Write> {
    const { id, title, writers, approvals } = seen;
    const { actor: by, locale = "en" } = writer;
    const edits = await this.edits(seen);
    let baseRevision = 0;
    return {
      ...writer,
      action: "proposal",
      proposal: { id, title, authors: writers.map(({ name }) => name) },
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
  if (isSame && seen.approvals.every((approver) => hasApproved(record, approver))) return;
  throw new Problem(409, "ProposalChanged", messages[locale].rewritten);
}

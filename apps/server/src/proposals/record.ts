import { covers, type Role } from "../access/roles.ts";
import type { Caller } from "../http/caller.ts";
import type { Receipt } from "../policy/revision.ts";
import type { Write } from "../policy/write.ts";
import type { Proposal, ProposalState, Refusal } from "./proposal.ts";

export type Person = Pick<Caller, "id" | "name">;

/** What is stored of a proposal. Its edits and comments are stored apart. */
export interface ProposalRecord
  extends Omit<Proposal, "state" | "author" | "editors" | "approvals" | "scheduled" | "conflicted"> {
  /** The author first. */
  writers: Person[];
  approvals: (Person & { at: string })[];
  /** `writer` is how the write will be made, and `byId` who asked for it. */
  scheduled?: { at: string; byId?: string; writer: Pick<Write, "actor" | "excuse" | "isAdmin" | "locale"> };
  editsId: string;
  /** Of the request that opened it. */
  receipt?: Receipt;
  /** The revision that it was last written on, or that it was applied to. */
  baseRevision: number;
}

/** The part of a record that writing the proposal sets. */
export type Content = Pick<ProposalRecord, "title" | "description" | "editsId" | "editCount" | "baseRevision">;

export function proposalState({ applied, closed, scheduled, approvals }: ProposalRecord): ProposalState {
  if (applied) return "applied";
  if (closed) return "closed";
  if (scheduled) return "scheduled";
  return approvals.length > 0 ? "approved" : "open";
}

export function hasEnded({ applied, closed }: ProposalRecord): boolean {
  return applied !== undefined || closed !== undefined;
}

export function hasWritten({ writers }: ProposalRecord, person: Person): boolean {
  return writers.some(({ id }) => id === person.id);
}

export function hasApproved({ approvals }: ProposalRecord, person: Person): boolean {
  return approvals.some(({ id }) => id === person.id);
}

export function opened(id: string, content: Content, { id: by, name }: Person, at: string): ProposalRecord {
  const times = { createdAt: at, updatedAt: at };
  return { id, version: 1, ...content, ...times, writers: [{ id: by, name }], approvals: [], commentCount: 0 };
}

/** What was approved or scheduled is no longer what the proposal says. */
export function rewritten(record: ProposalRecord, content: Content, { id, name }: Person): ProposalRecord {
  const writers = hasWritten(record, { id, name }) ? record.writers : [...record.writers, { id, name }];
  const voided = { approvals: [], scheduled: undefined, failure: undefined };
  return { ...record, ...content, ...voided, writers, version: record.version + 1 };
}

export function approved(record: ProposalRecord, { id, name }: Person, at: string): ProposalRecord {
  return hasApproved(record, { id, name }) ? record : { ...record, approvals: [...record.approvals, { id, name, at }] };
}

/** An approval, or an admin's leave to do without one, lasts while its giver has that role. The same record if all do. */
export function underRoles(record: ProposalRecord, roles: ReadonlyMap<string, Role>): ProposalRecord {
  const has = (id: string, role: Role): boolean => covers(roles.get(id) ?? "anyone", role);
  const { scheduled } = record;
  const approvals = record.approvals.filter(({ id }) => has(id, "editor"));
  if (scheduled?.writer.isAdmin && scheduled.byId !== undefined && !has(scheduled.byId, "admin")) {
    return { ...record, approvals, scheduled: { ...scheduled, writer: { ...scheduled.writer, isAdmin: false } } };
  }
  return approvals.length === record.approvals.length ? record : { ...record, approvals };
}

/** Back to open: what its approvers saw no longer holds. */
export function failed(record: ProposalRecord, failure: Proposal["failure"]): ProposalRecord {
  return { ...record, failure, scheduled: undefined, approvals: [] };
}

export function toProposal(record: ProposalRecord, conflicted: boolean, obstacle?: Refusal): Proposal {
  const { writers, approvals, scheduled, applied, editsId, baseRevision, receipt, ...plain } = record;
  const [author = "", ...editors] = writers.map(({ name }) => name);
  return {
    ...plain,
    state: proposalState(record),
    author,
    editors,
    approvals: approvals.map(({ name, at }) => ({ by: name, at })),
    scheduled: scheduled && { at: scheduled.at, by: scheduled.writer.actor, obstacle },
    applied: applied?.revision === baseRevision ? { by: applied.by, at: applied.at } : applied,
    conflicted,
  };
}

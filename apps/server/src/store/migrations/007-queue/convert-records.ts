// Format 6 knew admissions, and kept decisions as tuples; version 2 knows jobs. The old shapes are spelt out here, and
// the new ones untyped, so that no later change to the live types can change what this migration does.

interface Request {
  vendor: string;
  feature: string;
  user: string;
  project: string;
  seats: number;
}

/** What ties the admissions of one order together. */
interface Membership {
  id: string;
  job?: { scheduler: string; id: string; attempt: number };
  key?: string;
  index?: number;
  of?: number;
}

type OldDecision = [
  request: [string, string, string, string, string | null, number, string[], string, string],
  decision: { outcome: string; server?: string },
  admission: (Membership & { serverId?: string }) | null,
  job: Membership["job"] | null,
  situation: [number[], number, number, string | null, Record<string, number> | null] | null,
];

interface OldEvent {
  type: string;
  id?: string;
  by?: string;
  job?: object;
  matches?: [string, number][];
}

export type OldEntry = (OldDecision | OldEvent)[];

interface OldAdmission extends Membership {
  request: Request;
  grant: { server: string };
  admittedAt: number;
  startedAt?: number;
}

export interface OldSnapshot {
  seq: number;
  at: number;
  outcomes: object;
  pools: object[];
  admissions: OldAdmission[];
}

interface Job {
  id: string;
  name: string;
  askedAt: number;
  schedulerJob: Membership["job"];
  key: string | undefined;
  /** By request. Where one was released before the records begin, a sibling stands in for it. */
  requests: Request[];
  admissionIds: string[];
  held: number;
}

interface Held {
  job: Job;
  index: number;
  server: string | undefined;
  admittedAt: number;
  startedAt?: number;
}

interface Answer {
  type: string;
  job: object;
  verdicts: object[];
  [more: string]: unknown;
}

interface ReleasedByHand {
  type: "releasedByHand";
  by: string;
  request: Request;
  schedulerJob: Membership["job"];
  server: string | undefined;
}

const OBSOLETE = { type: "obsolete" };

function spec({ id, requests, askedAt }: Pick<Job, "id" | "requests" | "askedAt">): object {
  return { id, requests, waits: false, priority: 0, askedAt };
}

/** Give it the journal's entries in order, and the snapshot where it falls among them. */
export class RecordConverter {
  private readonly held = new Map<string, Held>();
  private readonly jobsByName = new Map<string, Job>();
  /** The first admission of the latest order that had no name, whose others follow it at once. */
  private unnamed = "";

  /** Each old event keeps its place, which is part of a decision's id. `newNames` find the releases by hand, which now are listed. */
  entry(events: OldEntry, at: number): { records: object[]; newNames: string } {
    const records: object[] = [];
    const byHand: ReleasedByHand[] = [];
    let open: { job: Job; answer: Answer } | undefined;
    for (const event of events) {
      if (!Array.isArray(event)) {
        open = undefined;
        records.push(this.event(event, at, byHand));
        continue;
      }
      const { job, answer } = this.decision(event, at);
      if (job !== undefined && job === open?.job) open.answer.verdicts.push(...answer.verdicts);
      else {
        records.push(answer);
        open = job && { job, answer };
      }
    }
    const newNames = byHand.map(({ request, schedulerJob }) => `${request.user}\n${schedulerJob?.id ?? ""}\n`).join("");
    return { records: [...records, ...byHand], newNames };
  }

  snapshot({ seq, at, outcomes, pools, admissions }: OldSnapshot): object[] {
    const byJob = new Map<Job, OldAdmission[]>();
    for (const admission of admissions) {
      const { id, request, grant, admittedAt, startedAt } = admission;
      const isNamed = admission.job !== undefined || admission.key !== undefined;
      const { job, index } =
        this.held.get(id) ??
        this.hold(isNamed ? admission : { id }, request, { server: grant.server, admittedAt, startedAt });
      const members = byJob.get(job) ?? [];
      members[index] = admission;
      byJob.set(job, members);
    }
    const jobs = Array.from(byJob, ([job, members]) => ({
      type: "job",
      spec: spec(job),
      schedulerJob: job.schedulerJob,
      key: job.key,
      grants: job.requests.map((_, index) => members[index]?.grant ?? null),
      admissions: job.admissionIds.map((id, index) => {
        const {
          request,
          job: name,
          key,
          index: place,
          of,
          grant,
          ...rest
        } = members[index] ?? ({} as Partial<OldAdmission>);
        return { id, ...rest };
      }),
    }));
    const totals = { type: "totals", seq, at, outcomes };
    return [totals, ...pools.map((pool) => ({ type: "pool", ...pool })), ...jobs];
  }

  private hold(member: Membership, request: Request, times: Omit<Held, "job" | "index">): Held {
    const { id, job: schedulerJob, key, index = 0, of = 1 } = member;
    if (index === 0) this.unnamed = id;
    const name = JSON.stringify(schedulerJob ?? (key === undefined ? [this.unnamed] : key));
    const job = this.jobsByName.get(name) ?? {
      id,
      name,
      askedAt: times.admittedAt,
      schedulerJob,
      key,
      requests: Array.from({ length: of }, () => request),
      admissionIds: Array.from({ length: of }, (_, place) => `${id}-${place}`),
      held: 0,
    };
    this.jobsByName.set(name, job);
    job.requests[index] = request;
    job.admissionIds[index] = id;
    job.held++;
    const held = { job, index, ...times };
    this.held.set(id, held);
    return held;
  }

  private decision(
    [asked, decision, admission, named, packed]: OldDecision,
    at: number,
  ): { job?: Job; answer: Answer } {
    const [vendor, feature, user, clientHost, clientAddress, seats, groups, queue, project] = asked;
    const request = {
      vendor,
      feature,
      user,
      clientHost,
      clientAddress: clientAddress ?? undefined,
      seats,
      groups,
      queue,
      project,
    };
    const [counts, userSeatsHeld, recentRequests, lastRoundRobin, charged] = packed ?? [];
    const schedulerJob = named ?? undefined;
    const verdict = {
      index: admission?.index ?? 0,
      decision: { ...decision, matchedRuleIds: [] },
      serverId: admission?.serverId ?? decision.server,
      situation: counts && {
        counts,
        userSeatsHeld,
        recentRequests,
        lastRoundRobin: lastRoundRobin ?? undefined,
        charged: charged ?? undefined,
      },
    };
    if (admission === null) {
      return {
        answer: {
          type: "refused",
          job: spec({ id: "", requests: [request], askedAt: at }),
          verdicts: [verdict],
          schedulerJob,
        },
      };
    }
    const { job } = this.hold({ ...admission, job: schedulerJob }, request, {
      server: decision.server,
      admittedAt: at,
    });
    const { key, admissionIds } = job;
    return { job, answer: { type: "admitted", job: spec(job), verdicts: [verdict], schedulerJob, key, admissionIds } };
  }

  private event(
    { id, by, job: schedulerJob, matches, ...event }: OldEvent,
    at: number,
    byHand: ReleasedByHand[],
  ): object {
    if (event.type === "polled") return { ...event, checkedOut: Object.fromEntries(matches ?? []) };
    // These only moved a window of one second.
    if (event.type === "withdrawn" || event.type === "slotFreed") return OBSOLETE;
    const held = this.held.get(id as string);
    const named = { ...event, id: held?.job.id ?? id, index: held?.index ?? 0, schedulerJob };
    if (held === undefined) return event.type === "started" ? { ...named, waitedMs: 0 } : named;

    const { job, index, server, admittedAt, startedAt } = held;
    const request = job.requests[index] as Request;
    const { vendor, feature, user, project, seats } = request;
    const holding = { vendor, feature, user, project, seats, server };
    if (event.type === "started") {
      held.startedAt = at;
      return { ...named, holding, waitedMs: 0 };
    }
    if (event.type !== "released") return named;
    if (by !== undefined) byHand.push({ type: "releasedByHand", by, request, schedulerJob: job.schedulerJob, server });
    this.held.delete(id as string);
    if (--job.held === 0) this.jobsByName.delete(job.name);
    return { ...named, use: { holding, admittedAt, startedAt, neverCheckedOut: false } };
  }
}

import { applyJobEvent, type Job, type JobEvent, refusalIn, type Verdict } from "@usher/engine";
import { isAnswer, type LiveAnswer, type LiveEvent, type Polled } from "./events.ts";
import { Admission, type HeldAdmission, isHeld, LiveJob } from "./live-job.ts";
import type { LiveState } from "./live-state.ts";

/** How far instances' clocks may differ before the difference is taken for a clock that was set back. */
export const CLOCK_TOLERANCE_MS = 2000;
/** No poll takes longer. */
const DEPARTURE_MS = 120_000;

/** The requests that these verdicts admitted begin their lives afresh, under the ids that they have. */
function hold(state: LiveState, job: LiveJob, verdicts: readonly Verdict[], at: number): void {
  for (const { index } of verdicts) {
    const admission = job.admissions[index] as HeldAdmission;
    admission.admittedAt = at;
    admission.seenAt = at;
    state.pool(admission.request).admissions.add(admission);
  }
}

function rename(state: LiveState, job: LiveJob, index: number, id: string): void {
  state.jobs.admissions.delete((job.admissions[index] as Admission).id);
  const admission = new Admission(id, job, index);
  job.admissions[index] = admission;
  state.jobs.admissions.set(id, admission);
}

function applyAnswer(state: LiveState, event: LiveAnswer, at: number): void {
  const { type, job: spec, verdicts, admissionIds } = event;
  const refusal = refusalIn(verdicts);
  if (refusal === undefined) state.outcomes.Admitted += verdicts.length;
  else state.outcomes[refusal.outcome]++;
  const known = type === "admitted" && state.jobs.byId.has(spec.id as string) ? state.toChange(spec.id) : undefined;
  applyJobEvent(state.engine, event, at);
  if (type === "refused") return;

  const job = known ?? new LiveJob(state.engine.jobs.get(spec.id) as Job, event);
  if (known === undefined) {
    job.admissions = spec.requests.map((_, index) => new Admission(admissionIds?.[index] ?? job.id, job, index));
    state.jobs.add(job);
  } else for (const { index } of verdicts) rename(state, job, index, admissionIds?.[index] as string);
  if (type === "admitted") hold(state, job, verdicts, at);
  else job.heardAt = at;
}

/** Call it while the admission still has its grant. */
function letGo(state: LiveState, admission: HeldAdmission, cause: string, at: number): void {
  const pool = state.pool(admission.request);
  pool.admissions.delete(admission);
  if (pool.observations.size === 0 || !admission.grant.started) return;

  const server = pool.addressOf(admission).toLowerCase();
  pool.leavers.set(server, (pool.leavers.get(server) ?? new Set<string>()).add(admission.request.user.toLowerCase()));
  const observation = pool.observations.get(server);
  // Only the scheduler knows that a job has ended. Otherwise its checkout counts until a poll says that it is gone.
  if (cause !== "manual" && cause !== "expired") {
    while ((pool.departures[0]?.at ?? at) < at - DEPARTURE_MS) pool.departures.shift();
    pool.departures.push({ server, at, admission });
  } else if (observation?.counts !== undefined) {
    const counts = { ...observation.counts, outside: observation.counts.outside + admission.checkedOut };
    pool.observe(server, { ...observation, counts });
    state.pool(pool.name);
  }
}

function applyPoll(state: LiveState, { pool: name, server, observation, checkedOut }: Polled, at: number): void {
  const pool = state.pool(name);
  pool.observe(server, observation);
  if (observation?.problem === undefined) pool.leavers.delete(server);
  if (state.engine.pool(name).jobsWaiting > 0) state.pool(name);
  for (const [id, seats] of Object.entries(checkedOut)) {
    const admission = state.jobs.admissions.get(id) as Admission;
    state.toChange(admission.owner.id);
    admission.checkedOut = seats;
    admission.everCheckedOut ||= seats > 0;
    admission.missingSince = seats > 0 ? undefined : (admission.missingSince ?? at);
    if (seats > 0) admission.seenAt = at;
  }
}

function applyToRequest(state: LiveState, event: Extract<LiveEvent, { index: number }>, at: number): void {
  if (event.type === "stalled") state.outcomes[event.outcome]++;
  // The job has given up its seats already.
  if (event.type === "stalled" && event.outcome === "NoCapacity") return;
  const job = state.toChange(event.id);
  const admission = job.admissions[event.index] as HeldAdmission;
  switch (event.type) {
    case "stalled":
      admission.seenAt = event.until;
      return;
    case "renewed":
      admission.seenAt = at;
      admission.missingSince = undefined;
      admission.leaseMs = event.leaseMs ?? admission.leaseMs;
      return;
    case "slotBooked":
      admission.seenAt = event.slot;
      break;
    case "started":
      admission.startedAt = at;
      admission.seenAt = at;
      admission.hosts = event.hosts;
      admission.leaseMs = event.leaseMs;
      break;
    case "released":
      letGo(state, admission, event.cause, at);
  }
  applyJobEvent(state.engine, event, at);
  if (job.isWaiting) state.jobs.remove(job);
}

function applyToJob(
  state: LiveState,
  event: Exclude<Extract<LiveEvent, { id: unknown }>, { index: number }>,
  at: number,
): void {
  const { engine, jobs } = state;
  const job = state.toChange(event.id);
  switch (event.type) {
    case "heard":
    case "claimed":
      job.heardAt = event.type === "heard" ? at : undefined;
      return;
    case "called":
      applyJobEvent(engine, event, at);
      hold(state, job, event.verdicts, at);
      return;
    case "requeued":
      for (const admission of job.admissions) if (isHeld(admission)) letGo(state, admission, event.cause, at);
      applyJobEvent(engine, event, at);
      for (const { index, id } of [...job.admissions]) rename(state, job, index, id);
      job.heardAt = at;
      return;
    case "left":
      applyJobEvent(engine, event, at);
      jobs.remove(job);
      return;
    case "amended": {
      const left: JobEvent = { type: "left", id: job.id, cause: "amended" };
      const spec = { ...job.job.spec, priority: event.priority, timeLimitMs: event.timeLimitMs };
      applyJobEvent(engine, left, at);
      jobs.remove(job);
      job.job = engine.restore({ spec, grants: [] });
      jobs.add(job);
    }
  }
}

/** Windows that hold instants from a clock that was ahead would throttle everyone until the time came round again. */
function forgetWindows(state: LiveState): void {
  for (const { ledger } of state.engine.pools.values()) {
    ledger.recall({ ...ledger.memory(), requests: [], starts: [], slots: [] });
  }
}

/** The only way in which live state changes, whether the event was made here a moment ago or read from the journal. */
export function apply(state: LiveState, event: LiveEvent, at: number): void {
  if (at < state.at) forgetWindows(state);
  state.at = at;
  if (isAnswer(event)) applyAnswer(state, event, at);
  else if ("index" in event) applyToRequest(state, event, at);
  else if ("id" in event) applyToJob(state, event, at);
  else if (event.type === "polled") applyPoll(state, event, at);
  else if (event.type === "healthChanged") state.unhealthyServers[event.healthy ? "delete" : "add"](event.server);
}

import type { HookSettings } from "../hook-settings.ts";
import {
  type Deferral,
  hasPlace,
  placeNote,
  printableReason,
  readDeferral,
  replaceNote,
  restoreJob,
  waitingNote,
} from "./comment.ts";
import { listIds, type SlurmJob } from "./jobs.ts";
import { type JobUpdate, updateJobs } from "./update-jobs.ts";

// A job is kept back by its begin time, not by a hold: it keeps its priority, its owner's hold stays a separate thing,
// and the time runs out by itself if the agent is gone.

/** How long job_submit.lua keeps a new job back for the agent to see it, and what its comment says meanwhile. */
export const NEW_JOB = { seconds: 60, reason: "Usher is about to look at this job." };

const LEAST_SECONDS = 180;
const RENEW_WITH_SECONDS_LEFT = 90;
/** With many jobs kept back each is deferred for longer, so that renewals come no faster than this. */
const RENEWALS_PER_SECOND = 10;
const RENEWALS_PER_ROUND = 500;
const REWORD_EVERY_SECONDS = 10;
/** An owner's own begin time is left alone until it is this near. */
const LOOK_AHEAD_SECONDS = 10;

/** The agent's deferral of a job, unless somebody has set another begin time since. */
export function currentDeferral(job: SlurmJob): Deferral | undefined {
  const deferral = readDeferral(job.admin_comment);
  return deferral?.until === Number(job.EligibleTime) ? deferral : undefined;
}

export function beginsLater(job: SlurmJob, now: number): boolean {
  return Number(job.EligibleTime) > now + LOOK_AHEAD_SECONDS && !currentDeferral(job);
}

/** Takes the agent's deferral and note off a job. */
export function letGo(job: SlurmJob, now: number): JobUpdate {
  const deferral = currentDeferral(job);
  const begin = deferral ? [startTime(Math.max(now, deferral.from ?? 0))] : [];
  return { id: job.JobArrayID, changes: [...begin, ...restoreJob(job.admin_comment, "")] };
}

type Stop = { job: SlurmJob; reason: string };

export class Deferrals {
  readonly #settings: HookSettings;
  #rewordedAt = 0;
  #waitedLastRound = false;

  constructor(settings: HookSettings) {
    this.#settings = settings;
  }

  /** Defers the jobs that have a reason, and lets the others go. */
  apply(pending: SlurmJob[], reasons: Map<string, string>, places: Map<string, string>, now: number): void {
    const until =
      now + Math.max(LEAST_SECONDS, Math.ceil(reasons.size / RENEWALS_PER_SECOND) + RENEW_WITH_SECONDS_LEFT);
    const mayReword = now >= this.#rewordedAt + REWORD_EVERY_SECONDS;
    if (mayReword) this.#rewordedAt = now;
    const stops: Stop[] = [];
    const releases: JobUpdate[] = [];
    const renewals: Stop[] = [];
    const notes: JobUpdate[] = [];
    for (const job of pending) {
      const place = places.get(job.JobArrayID);
      const cause = reasons.get(job.JobArrayID);
      const reason = cause && place ? `${cause} ${place}` : cause;
      const deferral = currentDeferral(job);
      if (reason === undefined) {
        if (readDeferral(job.admin_comment) && Number(job.EligibleTime) > now) releases.push(letGo(job, now));
        else if (mayReword || !hasPlace(job.admin_comment)) notes.push(...notePlace(job, place));
      } else if (!deferral || deferral.until <= now + LOOK_AHEAD_SECONDS) {
        stops.push({ job, reason });
      } else if (
        deferral.until < now + RENEW_WITH_SECONDS_LEFT ||
        (mayReword && deferral.reason !== printableReason(reason))
      ) {
        renewals.push({ job, reason });
      }
    }
    // A job that started before it could be stopped has the seats that were meant for the others, so they wait a round.
    this.#waitedLastRound = !this.#stop(stops, now, until) && !this.#waitedLastRound;
    if (!this.#waitedLastRound) updateJobs(this.#settings, releases);
    renewals.sort((a, b) => Number(a.job.EligibleTime) - Number(b.job.EligibleTime));
    updateJobs(
      this.#settings,
      renewals.slice(0, RENEWALS_PER_ROUND).map((stop) => defer(stop, now, until)),
    );
    updateJobs(this.#settings, notes);
  }

  /** The time goes first and alone: a job that has just started must keep the comment that names its licence server. */
  #stop(stops: Stop[], now: number, until: number): boolean {
    const moves = stops.map(({ job }) => ({ id: job.JobArrayID, changes: [startTime(until)] }));
    const stoppedAll = updateJobs(this.#settings, moves);
    const stillPending = stoppedAll ? undefined : listIds(this.#settings, "PENDING");
    const stopped = stops.filter(({ job }) => stillPending?.has(job.JobArrayID) ?? true);
    updateJobs(
      this.#settings,
      stopped.map((stop) => defer(stop, now, until)),
    );
    return stoppedAll;
  }
}

function defer({ job, reason }: Stop, now: number, until: number): JobUpdate {
  const deferral = currentDeferral(job);
  const ownBegin = deferral ? (deferral.from ?? 0) : Number(job.EligibleTime);
  const note = waitingNote({ reason, from: ownBegin > now ? ownBegin : undefined, until });
  return { id: job.JobArrayID, changes: [startTime(until), `AdminComment=${replaceNote(job.admin_comment, note)}`] };
}

/** Should the job have started meanwhile, job_submit.lua refuses this, for the sake of the comment that its prolog wrote. */
function notePlace({ JobArrayID: id, Reason, admin_comment: comment }: SlurmJob, place = ""): JobUpdate[] {
  const note = placeNote(place);
  const isNews = Reason === "Licenses" && !comment.includes(note) && (place !== "" || hasPlace(comment));
  return isNews ? [{ id, changes: [`AdminComment=${replaceNote(comment, note)}`] }] : [];
}

function startTime(epochSeconds: number): string {
  return `StartTime=${new Date(epochSeconds * 1000).toISOString().slice(0, 19)}`;
}

import type { Cluster, Listing, WaitingJob } from "../agent/cluster.ts";
import type { Seats } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { hasStarted } from "./comment.ts";
import { beginsLater, currentDeferral, Deferrals, letGo } from "./deferrals.ts";
import { jobOwner, listJobs, RUNNING_STATES, type SlurmJob, seatAlternatives, timeLimitMs } from "./jobs.ts";
import { LicenceReservation } from "./reservation.ts";
import { updateJobs } from "./update-jobs.ts";

const HIGHEST_PRIORITY = 2 ** 32 - 1;
/** Slurm's reasons for a job that is simply in line. With any other, a limit or a closed partition stops it. */
const IN_LINE = /^(None|Priority|Resources|Licenses|BeginTime|Reservation)$/;
/** A job that Slurm cannot start goes last for this long, so that it does not sit on its owner's share. */
const STALLED_SECONDS = 300;
const NOT_READY = "It is held or has a dependency. Usher looks at it after that.";

export class SlurmCluster implements Cluster {
  readonly #settings: HookSettings;
  readonly #reservation: LicenceReservation;
  readonly #deferrals: Deferrals;
  readonly #stalledAt = new Map<string, number>();

  constructor(settings: HookSettings) {
    this.#settings = settings;
    this.#reservation = new LicenceReservation(settings);
    this.#deferrals = new Deferrals(settings);
  }

  list(): Listing {
    const jobs = listJobs(this.#settings, "-t", `PENDING,${RUNNING_STATES}`);
    const now = epochSeconds();
    const running = new Set<string>();
    const waiting: WaitingJob[] = [];
    const pending: SlurmJob[] = [];
    const notReady: [id: string, reason: string][] = [];
    const seatsByLicences = new Map<string, Seats[]>();
    for (const [id, at] of this.#stalledAt) if (at < now - STALLED_SECONDS) this.#stalledAt.delete(id);

    for (const job of jobs) {
      const id = job.JobArrayID;
      const seats = seatsByLicences.get(job.Licenses) ?? this.#firstManagedChoice(job);
      seatsByLicences.set(job.Licenses, seats);
      if (job.State !== "PENDING") {
        running.add(id);
        // Its prolog is about to take seats, which must not be promised to another job.
        const isStarting =
          !hasStarted(job.admin_comment) && Number(job.StartTime) > now - this.#settings.timeoutSeconds;
        if (seats.length > 0 && isStarting) waiting.push(waitingJob(job, seats, HIGHEST_PRIORITY));
      } else {
        pending.push(job);
        if (seats.length === 0 || beginsLater(job, now)) continue;
        if (job.PriorityLong === "0" || job.Dependency !== "") notReady.push([id, NOT_READY]);
        else waiting.push(waitingJob(job, seats, this.#priority(job, now)));
      }
    }
    return {
      running,
      waiting: waiting.sort((a, b) => b.priority - a.priority || compareIds(a.id, b.id)),
      keepBack: (reasons) => this.#deferrals.apply(pending, new Map([...reasons, ...notReady]), epochSeconds()),
    };
  }

  setUsableSeats(usable: Record<string, number>): void {
    this.#reservation.leave(usable);
  }

  undo(): number {
    this.#reservation.remove();
    const marked = listJobs(this.#settings, "-t", "PENDING").filter((job) => job.admin_comment.includes("usher{"));
    const updates = marked.map((job) => letGo(job, epochSeconds()));
    if (!updateJobs(this.#settings, updates)) throw new Error("Some jobs could not be changed. Run this again.");
    return marked.filter(currentDeferral).length;
  }

  #firstManagedChoice(job: SlurmJob): Seats[] {
    return seatAlternatives(this.#settings, job.Licenses).find((seats) => seats.length > 0) ?? [];
  }

  #priority(job: SlurmJob, now: number): number {
    if (!IN_LINE.test(job.Reason) && !currentDeferral(job)) this.#stalledAt.set(job.JobArrayID, now);
    return this.#stalledAt.has(job.JobArrayID) ? 0 : Number(job.PriorityLong);
  }
}

function waitingJob(job: SlurmJob, seats: Seats[], priority: number): WaitingJob {
  const isKeptBack = currentDeferral(job) !== undefined;
  return { id: job.JobArrayID, seats, owner: jobOwner(job), priority, timeLimitMs: timeLimitMs(job), isKeptBack };
}

/** By job, then by task or component. */
function compareIds(a: string, b: string): number {
  return Number.parseInt(a, 10) - Number.parseInt(b, 10) || a.length - b.length || (a < b ? -1 : 1);
}

function epochSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

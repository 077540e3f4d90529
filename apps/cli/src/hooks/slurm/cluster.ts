import type { Cluster, Layout, Listing, WaitingJob } from "../agent/cluster.ts";
import type { Seats } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { hasItem, nodeNames, readConfiguration } from "./commands.ts";
import { hasStarted } from "./comment.ts";
import { beginsLater, currentDeferral, Deferrals, letGo } from "./deferrals.ts";
import { jobOwner, listJobs, RUNNING_STATES, type SlurmJob, seatAlternatives, timeLimitMs } from "./jobs.ts";
import { LicenceReservation, listLicences } from "./reservation.ts";
import { updateJobs } from "./update-jobs.ts";

const HIGHEST_PRIORITY = 2 ** 32 - 1;
/** Slurm's reasons for a job that is simply in line. With any other, a limit or a closed partition stops it. */
const IN_LINE = /^(None|Priority|Resources|Licenses|BeginTime|Reservation|Dependency)$/;
/** A job that Slurm cannot start goes last for this long, so that it does not sit on its owner's share. */
const STALLED_SECONDS = 300;
const NOT_READY = "It is held, or its dependency has failed. Usher looks at it after that.";
/** With no job in line, the agent only has to see jobs end and begin times come near. */
const REST_SECONDS = { licensedJobs: 5, none: 30 };

export class SlurmCluster implements Cluster {
  readonly #settings: HookSettings;
  readonly #reservation: LicenceReservation;
  readonly #deferrals: Deferrals;
  readonly #stalledAt = new Map<string, number>();
  #isBusy = false;

  constructor(settings: HookSettings) {
    this.#settings = settings;
    this.#reservation = new LicenceReservation(settings);
    this.#deferrals = new Deferrals(settings);
  }

  survey(): Layout {
    return {
      nodes: nodeNames(this.#settings),
      licenceNames: listLicences(this.#settings).map(({ name }) => name),
      showsOthersJobs: !hasItem(readConfiguration(this.#settings)("PrivateData"), "jobs"),
    };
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
        if (seats.length > 0 && isStarting) waiting.push(waitingJob(job, seats, HIGHEST_PRIORITY, "starting"));
      } else {
        pending.push(job);
        if (seats.length === 0 || beginsLater(job, now)) continue;
        if (job.PriorityLong === "0" || job.Reason === "DependencyNeverSatisfied") notReady.push([id, NOT_READY]);
        else waiting.push(waitingJob(job, seats, this.#priority(job, now), job.Dependency ? "dependent" : undefined));
      }
    }
    const hasLicensedJobs = [...seatsByLicences.values()].some((seats) => seats.length > 0);
    this.#isBusy = waiting.length > 0;
    return {
      running,
      waiting: waiting.sort((a, b) => b.priority - a.priority || compareIds(a.id, b.id)),
      restSeconds: this.#isBusy ? 0 : REST_SECONDS[hasLicensedJobs ? "licensedJobs" : "none"],
      keepBack: (reasons, places) =>
        this.#deferrals.apply(pending, new Map([...reasons, ...notReady]), places, epochSeconds()),
    };
  }

  setUsableSeats(usable: Record<string, number>): void {
    this.#reservation.leave(usable, this.#isBusy);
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

function waitingJob(job: SlurmJob, seats: Seats[], priority: number, stage: WaitingJob["stage"]): WaitingJob {
  const isKeptBack = currentDeferral(job) !== undefined;
  return {
    id: job.JobArrayID,
    seats,
    owner: jobOwner(job),
    priority,
    timeLimitMs: timeLimitMs(job),
    stage,
    isKeptBack,
  };
}

/** By job, then by task or component. */
function compareIds(a: string, b: string): number {
  return Number.parseInt(a, 10) - Number.parseInt(b, 10) || a.length - b.length || (a < b ? -1 : 1);
}

function epochSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

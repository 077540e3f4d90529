import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { parseLsfRequirement } from "@usher/importers/lsf-requirement";
import type { Cluster, Layout, Listing, WaitingJob } from "../agent/cluster.ts";
import { managedSeats, type Seats } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { runSchedulerCommand, trySchedulerCommand } from "../host.ts";
import { isPending, jobName, jobOwner, type LsfJob, listJobs, OWNER_FIELDS, postReason } from "./jobs.ts";

const FIELDS = `jobid jobindex stat ${OWNER_FIELDS} combined_resreq nreq_slot job_priority pend_reason`;
const NOT_READY = /dependency|start time/i;
const NO_BOUND = 1_000_000;
const JOBS_PER_COMMAND = 1000;
/** Each takes a command of its own. */
const POSTS_PER_ROUND = 50;

export function countsFile({ grantDir }: HookSettings): string {
  return `${grantDir}/agent-counts`;
}

/** An elim's line: the number of resources, then each name and value. LSF itself subtracts what its jobs reserve. */
export function loadReport({ licences }: HookSettings, usable: Record<string, number>): string {
  const pairs = Object.entries(licences).map(([name, pool]) => `${name} ${usable[pool] ?? NO_BOUND}`);
  return [pairs.length, ...pairs].join(" ");
}

/** Keeps a job back with `bstop`. LSF does not say who stopped a job, so the agent lists its own in a file. */
export class LsfCluster implements Cluster {
  readonly #settings: HookSettings;
  readonly #stoppedFile: string;
  readonly #posted = new Map<string, string>();

  constructor(settings: HookSettings) {
    this.#settings = settings;
    this.#stoppedFile = `${settings.grantDir}/agent-stopped`;
  }

  survey(): Layout {
    const [, ...nodes] = runSchedulerCommand(this.#settings, "bhosts", "-w").match(/^\S+/gm) ?? [];
    return { nodes, licenceNames: Object.keys(this.#settings.licences), showsOthersJobs: false };
  }

  list(): Listing {
    const jobs = this.#listJobs();
    const stopped = this.#readStopped(jobs);
    const waiting: WaitingJob[] = [];
    for (const [id, job] of jobs) {
      const isKeptBack = stopped.has(id) && job.STAT === "PSUSP";
      if (!isKeptBack && (job.STAT !== "PEND" || NOT_READY.test(job.PEND_REASON ?? ""))) continue;
      const seats = this.#firstManagedChoice(job);
      const priority = Number(job.JOB_PRIORITY) || 0;
      if (seats.length > 0) waiting.push({ id, seats, owner: jobOwner(job), priority, isKeptBack });
    }
    return {
      running: new Set([...jobs].filter(([, job]) => !isPending(job)).map(([id]) => id)),
      // bjobs lists pending jobs in the order of dispatch, which a stopped job is not part of.
      waiting: waiting.sort((a, b) => b.priority - a.priority || Number(a.isKeptBack) - Number(b.isKeptBack)),
      // Nothing keeps a new job back until the agent has seen it.
      restSeconds: 0,
      keepBack: (reasons) => this.#keepBack(stopped, reasons),
    };
  }

  setUsableSeats(usable: Record<string, number>): void {
    replaceFile(countsFile(this.#settings), `${loadReport(this.#settings, usable)}\n`);
  }

  undo(): number {
    rmSync(countsFile(this.#settings), { force: true });
    const stopped = this.#readStopped(this.#listJobs());
    if (!this.#signal("bresume", [...stopped])) throw new Error("Some jobs could not be resumed. Run this again.");
    rmSync(this.#stoppedFile, { force: true });
    return stopped.size;
  }

  #keepBack(stopped: Set<string>, reasons: Map<string, string>): void {
    const stops = [...reasons.keys()].filter((id) => !stopped.has(id));
    // This takes in a job that started just before its bstop, and so was suspended.
    const releases = [...stopped].filter((id) => !reasons.has(id));
    // Listed before they are stopped and until they are resumed, so that a killed agent forgets none.
    replaceFile(this.#stoppedFile, [...stopped, ...stops].join("\n"));
    this.#signal("bstop", stops);
    if (releases.length > 0 && this.#signal("bresume", releases)) {
      replaceFile(this.#stoppedFile, [...reasons.keys()].join("\n"));
    }
    for (const id of this.#posted.keys()) if (!reasons.has(id)) this.#posted.delete(id);
    const news = [...reasons].filter(([id, reason]) => this.#posted.get(id) !== reason);
    for (const [id, reason] of news.slice(0, POSTS_PER_ROUND)) {
      postReason(this.#settings, id, reason);
      this.#posted.set(id, reason);
    }
  }

  #listJobs(): Map<string, LsfJob> {
    const jobs = listJobs(this.#settings, FIELDS, "-u", "all");
    return new Map(jobs.map((job) => [jobName(job.JOBID, job.JOBINDEX), job]));
  }

  #readStopped(jobs: Map<string, LsfJob>): Set<string> {
    const listed = existsSync(this.#stoppedFile) ? readFileSync(this.#stoppedFile, "utf8").split("\n") : [];
    return new Set(listed.filter((id) => /^[PU]SUSP$/.test(jobs.get(id)?.STAT ?? "")));
  }

  #firstManagedChoice({ COMBINED_RESREQ = "", NREQ_SLOT }: LsfJob): Seats[] {
    const { countedPer, licences } = this.#settings;
    const choices = parseLsfRequirement(COMBINED_RESREQ, { tasks: Number(NREQ_SLOT) || 1, hosts: 1 }, countedPer);
    return choices.map((demands) => managedSeats(demands, licences)).find((seats) => seats.length > 0) ?? [];
  }

  #signal(command: "bstop" | "bresume", ids: string[]): boolean {
    let succeeded = true;
    for (let first = 0; first < ids.length; first += JOBS_PER_COMMAND) {
      if (!trySchedulerCommand(this.#settings, command, ...ids.slice(first, first + JOBS_PER_COMMAND)))
        succeeded = false;
    }
    return succeeded;
  }
}

function replaceFile(file: string, text: string): void {
  writeFileSync(`${file}.new`, text, { mode: 0o644 });
  renameSync(`${file}.new`, file);
}

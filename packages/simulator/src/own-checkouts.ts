import { groupBy } from "@usher/engine";
import { isOutside, type RequestTable, textAt } from "./request-table.ts";
import { MINUTE_MS } from "./time.ts";
import type { Workload } from "./workload.ts";

/** A checkout's times are known only as well as polls tell them, and clocks differ. */
const SLACK_MS = 10 * MINUTE_MS;

interface Span {
  fromMs: number;
  toMs: number;
  seats: number;
}

interface JobRun extends Span {
  /** The checkouts that were found to be its own. */
  claims: Span[];
}

/** A scheduler may know a node by its short name, and the licence server by its full one. */
function hostKey(host: string): string {
  return /^[\d.]+$/.test(host) ? host : (host.toLowerCase().split(".")[0] as string);
}

function holderAt(table: RequestTable, row: number): string {
  return [table.vendor, table.feature, table.user].map((column) => textAt(table, column, row)).join("\0");
}

/** When the history says that a job's request held its seats. Undefined if it never started. */
export function recordedRunAt(table: RequestTable, row: number): Span | undefined {
  const waitedMs = table.recordedWaitMs[row] as number;
  if (waitedMs === Infinity && table.giveUpMs[row] !== Infinity) return undefined;
  const fromMs = (table.atMs[row] as number) + (waitedMs === Infinity ? 0 : waitedMs) + (table.queueMs[row] as number);
  return { fromMs, toMs: fromMs + (table.durationMs[row] as number), seats: table.seats[row] as number };
}

/** Takes from the checkout as many seats as the job has not yet accounted for. */
function claim(job: JobRun, checkout: Span): void {
  if (checkout.toMs > job.toMs + SLACK_MS) return;
  job.claims = job.claims.filter(({ toMs }) => toMs > checkout.fromMs);
  const seats = Math.min(
    checkout.seats,
    job.claims.reduce((left, each) => left - each.seats, job.seats),
  );
  if (seats <= 0) return;
  job.claims.push({ ...checkout, seats });
  checkout.seats -= seats;
}

/** Both lists are in order of their beginning. */
function claimAll(jobs: readonly JobRun[], checkouts: readonly Span[]): void {
  let running: JobRun[] = [];
  let next = 0;
  for (const checkout of checkouts) {
    while ((jobs[next]?.fromMs ?? Infinity) <= checkout.fromMs + SLACK_MS) running.push(jobs[next++] as JobRun);
    running = running.filter(({ toMs }) => toMs + SLACK_MS > checkout.fromMs);
    // Of a user's many jobs, the one that it fits best leaves the others for their own checkouts.
    const misfit = ({ fromMs, toMs }: Span): number =>
      Math.abs(fromMs - checkout.fromMs) + Math.abs(toMs - checkout.toMs);
    for (const job of running.toSorted((a, b) => misfit(a) - misfit(b))) if (checkout.seats > 0) claim(job, checkout);
  }
}

/**
 * Where jobs do not ask Usher, polls record their checkouts as outside ones. This gives, for each checkout, the seats that
 * no job of the workload accounts for. A job accounts for its user's checkouts on the workload's hosts while it ran.
 */
export function seatsBeyondJobs({ table, profile }: Workload, checkouts: RequestTable): Float64Array {
  const hosts = new Set(Array.from(new Set(table.clientHost), (code) => hostKey(table.texts[code] as string)));
  const lacksHosts = profile.missingFacts.includes("clientHost");
  const spans = Array.from(checkouts.atMs, (_, row) => recordedRunAt(checkouts, row) as Span);
  const onNodes = [...spans.keys()].filter(
    (row) => lacksHosts || hosts.has(hostKey(textAt(checkouts, checkouts.clientHost, row))),
  );
  const byHolder = groupBy(onNodes, (row) => holderAt(checkouts, row));

  const jobs = new Map<string, JobRun[]>(Array.from(byHolder.keys(), (holder) => [holder, []]));
  for (let row = 0; row < table.count && jobs.size > 0; row++) {
    const run = isOutside(table, row) ? undefined : recordedRunAt(table, row);
    if (run) jobs.get(holderAt(table, row))?.push({ ...run, claims: [] });
  }
  const byBeginning = (a: Span, b: Span): number => a.fromMs - b.fromMs;
  for (const [holder, rows] of byHolder)
    claimAll((jobs.get(holder) as JobRun[]).sort(byBeginning), rows.map((row) => spans[row] as Span).sort(byBeginning));
  return Float64Array.from(spans, ({ seats }) => seats);
}

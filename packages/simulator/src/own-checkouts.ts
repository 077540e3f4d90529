import { MINUTE_MS } from "@usher/engine";
import { isOutside, type RequestTable, textAt } from "./request-table.ts";

/** A checkout's times are known only as well as polls tell them, and clocks differ. */
const SLACK_MS = 10 * MINUTE_MS;
const LEAST_FOLLOWING = 3;

interface Span {
  fromMs: number;
  toMs: number;
  seats: number;
}

interface JobRun extends Span {
  /** The checkouts that were found to be its own. */
  claims: Span[];
}

interface Checkout extends Span {
  host: string;
}

/** One user in one pool. Both lists are in order of beginning. */
interface Holder {
  jobs: JobRun[];
  checkouts: Checkout[];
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

function spareSeats(job: JobRun, checkout: Span): number {
  if (checkout.toMs > job.toMs + SLACK_MS) return 0;
  return job.claims.reduce((left, { toMs, seats }) => (toMs > checkout.fromMs ? left - seats : left), job.seats);
}

function misfitMs(job: Span, checkout: Span): number {
  return Math.max(Math.abs(job.fromMs - checkout.fromMs), Math.abs(job.toMs - checkout.toMs));
}

/** Goes through one holder's checkouts in order, each with the jobs that ran when it began. */
function* withRunningJobs({ jobs, checkouts }: Holder): Generator<[Checkout, JobRun[]]> {
  let running: JobRun[] = [];
  let next = 0;
  for (const checkout of checkouts) {
    while ((jobs[next]?.fromMs ?? Infinity) <= checkout.fromMs + SLACK_MS) running.push(jobs[next++] as JobRun);
    running = running.filter(({ toMs }) => toMs + SLACK_MS > checkout.fromMs);
    yield [checkout, running];
  }
}

/** Of a user's many jobs, the one that it fits best takes it, which leaves the others for their own. */
function claim(checkout: Checkout, running: readonly JobRun[]): void {
  while (checkout.seats > 0) {
    let best: JobRun | undefined;
    for (const job of running) {
      if ((!best || misfitMs(job, checkout) < misfitMs(best, checkout)) && spareSeats(job, checkout) > 0) best = job;
    }
    if (best === undefined) return;
    const seats = Math.min(checkout.seats, spareSeats(best, checkout));
    best.claims = [...best.claims.filter(({ toMs }) => toMs > checkout.fromMs), { ...checkout, seats }];
    checkout.seats -= seats;
  }
}

/** LSF records where a job was submitted, not where it ran. A node shows itself by checkouts that begin and end with jobs. */
function hostsThatFollowJobs(holders: readonly Holder[]): string[] {
  const hosts = new Map<string, { following: number; others: number }>();
  for (const holder of holders) {
    for (const [checkout, running] of withRunningJobs(holder)) {
      const counts = hosts.get(checkout.host) ?? { following: 0, others: 0 };
      hosts.set(checkout.host, counts);
      counts[running.some((job) => misfitMs(job, checkout) <= SLACK_MS) ? "following" : "others"]++;
    }
  }
  return [...hosts]
    .filter(([, { following, others }]) => following >= Math.max(LEAST_FOLLOWING, others))
    .map(([host]) => host);
}

/**
 * Where jobs do not ask Usher, polls record their checkouts as outside ones. This gives, for each checkout, the seats that
 * no job of the workload accounts for. A job accounts for its user's checkouts on the cluster's nodes while it ran.
 */
export function seatsBeyondJobs(table: RequestTable, recorded: RequestTable): Float64Array {
  const byName = new Map<string, Holder>();
  const checkouts = Array.from(recorded.atMs, (_, row) => {
    const host = hostKey(textAt(recorded, recorded.clientHost, row));
    const checkout = { ...(recordedRunAt(recorded, row) as Span), host };
    const name = holderAt(recorded, row);
    if (!byName.get(name)?.checkouts.push(checkout)) byName.set(name, { jobs: [], checkouts: [checkout] });
    return checkout;
  });
  for (let row = 0; row < table.count; row++) {
    const run = isOutside(table, row) ? undefined : recordedRunAt(table, row);
    if (run) byName.get(holderAt(table, row))?.jobs.push({ ...run, claims: [] });
  }
  const holders = [...byName.values()];
  for (const { jobs, checkouts } of holders)
    for (const spans of [jobs, checkouts]) spans.sort((a, b) => a.fromMs - b.fromMs);

  const named = Array.from(new Set(table.clientHost), (code) => hostKey(table.texts[code] as string));
  const nodes = new Set([...named, ...hostsThatFollowJobs(holders)]);
  for (const holder of holders) {
    for (const [checkout, running] of withRunningJobs(holder)) if (nodes.has(checkout.host)) claim(checkout, running);
  }
  return Float64Array.from(checkouts, ({ seats }) => seats);
}

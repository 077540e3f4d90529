import { CHECKOUT_SLACK_MS, type HostCheckout, hostKey, judgeHosts, type TimeSpan } from "@usher/engine";
import { isOutside, type RequestTable, textAt } from "./request-table.ts";

interface Span extends TimeSpan {
  seats: number;
}

interface JobRun extends Span {
  /** The checkouts that were found to be its own. */
  claims: Span[];
}

type Checkout = Span & HostCheckout;

/** One user in one pool. Both lists are in order of beginning. */
interface Holder {
  jobs: JobRun[];
  checkouts: Checkout[];
}

/** RLM prints users in lower case. */
function holderAt(table: RequestTable, row: number): string {
  const [vendor, feature, user] = [table.vendor, table.feature, table.user].map((column) => textAt(table, column, row));
  return `${vendor}\0${feature}\0${user?.toLowerCase()}`;
}

/** When the history says that a job's request held its seats. Undefined if it never started. */
export function recordedRunAt(table: RequestTable, row: number): Span | undefined {
  const waitedMs = table.recordedWaitMs[row] as number;
  if (waitedMs === Infinity && table.giveUpMs[row] !== Infinity) return undefined;
  const fromMs = (table.atMs[row] as number) + (waitedMs === Infinity ? 0 : waitedMs) + (table.queueMs[row] as number);
  return { fromMs, toMs: fromMs + (table.durationMs[row] as number), seats: table.seats[row] as number };
}

function spareSeats(job: JobRun, checkout: Span): number {
  if (checkout.toMs > job.toMs + CHECKOUT_SLACK_MS) return 0;
  return job.claims.reduce((left, { toMs, seats }) => (toMs > checkout.fromMs ? left - seats : left), job.seats);
}

function misfitMs(job: Span, checkout: Span): number {
  return Math.max(Math.abs(job.fromMs - checkout.fromMs), Math.abs(job.toMs - checkout.toMs));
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

/** Offers each checkout, in order, to the jobs that ran when it began. */
function claimAll({ jobs, checkouts }: Holder): void {
  let running: JobRun[] = [];
  let next = 0;
  for (const checkout of checkouts) {
    while ((jobs[next]?.fromMs ?? Infinity) <= checkout.fromMs + CHECKOUT_SLACK_MS)
      running.push(jobs[next++] as JobRun);
    running = running.filter(({ toMs }) => toMs + CHECKOUT_SLACK_MS > checkout.fromMs);
    claim(checkout, running);
  }
}

/**
 * Where jobs do not ask Usher, polls record their checkouts as outside ones. This gives, for each checkout, the seats that
 * no job of the workload accounts for. A job accounts for its user's checkouts while it ran, but for those on desktops.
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

  const named = new Set(Array.from(new Set(table.clientHost), (code) => hostKey(table.texts[code] as string)));
  const { nodes, ofDesktops } = judgeHosts(holders, named);
  for (const { jobs, checkouts } of holders) {
    claimAll({ jobs, checkouts: checkouts.filter(({ host }) => nodes.has(host)) });
    // Only a job that has no checkout on a known node takes one from a host that may be either.
    claimAll({
      jobs: jobs.filter(({ claims }) => claims.length === 0),
      checkouts: checkouts.filter((checkout) => !nodes.has(checkout.host) && !ofDesktops.has(checkout)),
    });
  }
  return Float64Array.from(checkouts, ({ seats }) => seats);
}

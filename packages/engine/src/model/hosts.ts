import { MINUTE_MS } from "../time.ts";

/** A checkout's times are known only as well as polls tell them, and clocks differ. */
export const CHECKOUT_SLACK_MS = 10 * MINUTE_MS;
/** Fewer checkouts than this may be chance. */
const LEAST_TELLING = 3;
/** Up to this share of a desktop's sessions may happen to begin and end with a job. */
const CHANCE_SHARE = 0.1;

/** Licence servers print the short name where schedulers may give the full one, and RLM prints names in lower case. */
export function hostKey(host: string): string {
  const dot = host.indexOf(".");
  return (dot < 0 || /^[\d.]+$|:/.test(host) ? host : host.slice(0, dot)).toLowerCase();
}

export interface TimeSpan {
  fromMs: number;
  toMs: number;
}

export interface HostCheckout extends TimeSpan {
  /** By `hostKey`. */
  host: string;
}

/** One user's jobs and checkouts in one pool, each in order of beginning. */
export interface JobsAndCheckouts {
  jobs: readonly TimeSpan[];
  checkouts: readonly HostCheckout[];
}

/** A checkout `follows` a job that it begins and ends with, or lies `within` one, or is `apart` from all. */
type Fit = "follows" | "within" | "apart";
type Tally = Record<Fit, number>;

const emptyTally = (): Tally => ({ follows: 0, within: 0, apart: 0 });

function* fitsOf({ jobs, checkouts }: JobsAndCheckouts, slackMs: number): Generator<[HostCheckout, Fit]> {
  let [first, next, lastEndMs] = [0, 0, -Infinity];
  for (const checkout of checkouts) {
    const { fromMs, toMs } = checkout;
    for (let job = jobs[next]; job && job.fromMs <= fromMs + slackMs; job = jobs[++next])
      lastEndMs = Math.max(lastEndMs, job.toMs);
    while ((jobs[first]?.fromMs ?? Infinity) < fromMs - slackMs) first++;
    let fit: Fit = toMs <= lastEndMs + slackMs ? "within" : "apart";
    for (let at = first; at < next && fit === "within"; at++) {
      if (Math.abs((jobs[at] as TimeSpan).toMs - toMs) <= slackMs) fit = "follows";
    }
    yield [checkout, fit];
  }
}

export interface HostVerdicts {
  nodes: Set<string>;
  /** The checkouts that are no job's, even where one has seats to spare. */
  ofDesktops: Set<HostCheckout>;
}

/**
 * Tells the cluster's nodes from desktops, where jobs did not ask Usher. `named` are the hosts that the jobs' records
 * give. They may be submit hosts, or names that the licence server does not use, so they count only if the jobs'
 * checkouts are seen on them. A host that shows itself as neither is left to the times alone.
 */
export function judgeHosts(
  holders: readonly JobsAndCheckouts[],
  named: ReadonlySet<string>,
  slackMs = CHECKOUT_SLACK_MS,
): HostVerdicts {
  const withJobs = holders.filter(({ jobs }) => jobs.length > 0);
  const firstMs = withJobs.reduce((ms, { jobs }) => Math.min(ms, jobs[0]?.fromMs ?? ms), Infinity);
  const lastMs = withJobs.reduce((ms, { jobs }) => Math.max(ms, jobs.at(-1)?.fromMs ?? ms), -Infinity);
  const tallies = new Map<string, Tally>();
  const [onNamed, onOthers] = [emptyTally(), emptyTally()];
  const doubtful: HostCheckout[] = [];
  for (const holder of withJobs) {
    for (const [checkout, fit] of fitsOf(holder, slackMs)) {
      // Beyond the jobs' records, a node's checkouts lie in no job either.
      if (fit === "apart" && (checkout.fromMs < firstMs || checkout.fromMs > lastMs)) continue;
      const tally = tallies.get(checkout.host) ?? emptyTally();
      tallies.set(checkout.host, tally);
      tally[fit]++;
      (named.has(checkout.host) ? onNamed : onOthers)[fit]++;
      if (fit !== "follows") doubtful.push(checkout);
    }
  }

  const following = onNamed.follows + onOthers.follows;
  const best = following > 0 ? "follows" : "within";
  const namesHold = onNamed[best] >= Math.max(1, onOthers[best]);
  const mostFollow = following > onNamed.within + onOthers.within;
  const [nodes, desktops] = [new Set<string>(), new Set<string>()];
  for (const [host, { follows, within, apart }] of tallies) {
    if ((namesHold && named.has(host)) || follows >= Math.max(LEAST_TELLING, within + apart)) nodes.add(host);
    else if (follows > CHANCE_SHARE * (follows + within + apart)) continue;
    else if (namesHold || apart > within || (mostFollow && within >= LEAST_TELLING)) desktops.add(host);
  }
  return { nodes, ofDesktops: new Set(doubtful.filter(({ host }) => desktops.has(host))) };
}

import type { Job } from "@usher/engine";
import { hostKey } from "@usher/engine";
import type { Checkout } from "../poll.ts";
import { type Caller, grantsOf, type JobGrant } from "../state/caller.ts";
import type { LiveState } from "../state/live-state.ts";
import { type Stray, userAtHost } from "../state/observation.ts";
import { inSteps } from "./in-steps.ts";

/** Says whose the lines are that no admission claims. Make one for each poll. */
export class Owners {
  /** The started jobs of every pool, by `userAtHost`. Few polls need them. */
  private jobs: Map<string, Job<Caller>> | undefined = undefined;

  constructor(
    private readonly state: LiveState,
    private readonly groupsOnHost: (user: string) => string[],
    private readonly isSchedulersNode: (host: string) => boolean,
  ) {}

  groupsOf(user: string): string[] {
    return this.state.groups.get(user.toLowerCase()) ?? this.groupsOnHost(user);
  }

  /** Run it before asking `strayOf` about these lines. */
  *prepareFor(lists: readonly (readonly Checkout[])[]): Generator<void> {
    const { nodes, engine } = this.state;
    if (this.jobs !== undefined || nodes.size === 0) return;
    let isAnyOnNode = false;
    for (const lines of lists) yield* inSteps(lines, ({ host }) => (isAnyOnNode ||= nodes.has(hostKey(host))));
    if (!isAnyOnNode) return;
    const jobs = new Map<string, Job<Caller>>();
    yield* inSteps(engine.jobs.values(), (job) => {
      for (const { request, data } of grantsOf(job))
        for (const host of data.hosts ?? []) jobs.set(userAtHost(request.user, host), job);
    });
    this.jobs = jobs;
  }

  /** A line on a job's hosts is its excess, in whichever pool. So is the rest of a line that `claimant` has a part of. */
  strayOf(line: Checkout, claimant?: JobGrant): Stray | undefined {
    const job = claimant?.job ?? this.jobs?.get(userAtHost(line.user, line.host));
    return job === undefined ? this.undeclared(line) : { kind: "overdrawn", schedulerJob: job.data.schedulerJob };
  }

  undeclared({ host }: Checkout): Stray | undefined {
    return this.state.nodes.has(hostKey(host)) || this.isSchedulersNode(host) ? { kind: "undeclared" } : undefined;
  }
}

import { type Pool, PoolMap, type Server } from "@usher/engine";
import pLimit from "p-limit";
import { batches, paced, runPaced } from "../../http/pace.ts";
import type { Committer } from "../journal/committer.ts";
import { messages } from "../messages.ts";
import { releaseAll } from "../operations/release.ts";
import type { PolledFeature, ServerPoll } from "../poll.ts";
import type { JobGrant } from "../state/caller.ts";
import type { CommitGroup, LiveView } from "../state/commit-group.ts";
import type { CheckoutsChanged, Polled } from "../state/events.ts";
import { serverKey } from "../state/observation.ts";
import type { HostGroups } from "./host-groups.ts";
import { inSteps } from "./in-steps.ts";
import { Owners } from "./owners.ts";
import { CHANGES_PER_EVENT, planPoll, type Reading } from "./plan-poll.ts";

const NOT_LISTED = { en: messages.en.featureNotListed, ja: messages.ja.featureNotListed };
/** No pool's vendor is empty, so this can stand for one that the report does not name. */
const ANY_VENDOR = "";
/** An event costs as much as this many changes. */
const EVENT_WEIGHT = 10;
const WEIGHT_PER_COMMIT = 2 * CHANGES_PER_EVENT;

/** One event of a plan, and the version of its server that it follows. */
interface Step {
  reading: Reading;
  version: number;
  event: Polled | CheckoutsChanged;
}

function weightOf(event: Step["event"]): number {
  const changes =
    event.type === "polled" ? [] : (event.began ?? event.ended ?? event.regrouped ?? event.strayed ?? event.checkedOut);
  return EVENT_WEIGHT + (changes?.length ?? 0);
}

function serverAddresses(server: Server): string[] {
  return [serverKey(server), ...(server.triad ?? []).map((member) => member.toLowerCase())];
}

function indexFeatures(poll: ServerPoll): { poll: ServerPoll; features: PoolMap<PolledFeature> } {
  const features = new PoolMap<PolledFeature>();
  for (const polled of "features" in poll ? poll.features : []) {
    features.set({ vendor: polled.vendor ?? ANY_VENDOR, feature: polled.feature }, polled);
  }
  return { poll, features };
}

/** What the polls say of each server of each pool that they concern. */
export async function findReadings(
  inventory: readonly Pool[],
  polls: readonly ServerPoll[],
  now: number,
): Promise<Reading[]> {
  const byServer = new Map(polls.map((poll) => [poll.server.toLowerCase(), indexFeatures(poll)]));
  const readings: Reading[] = [];
  for await (const { vendor, feature, servers, draws = [] } of paced(inventory)) {
    for (const server of servers) {
      const heard = serverAddresses(server).flatMap((name) => byServer.get(name) ?? []);
      const { poll, features } = heard.find((each) => "features" in each.poll) ?? heard[0] ?? {};
      if (poll === undefined) continue;
      const pool = { vendor, feature };
      const found = features?.get(pool) ?? features?.get({ vendor: ANY_VENDOR, feature });
      // A poll from the future must neither block later ones nor stay fresh for longer.
      const at = Math.min(poll.at, now);
      const error = "error" in poll ? poll.error : NOT_LISTED;
      const isServerUp = "features" in poll && !found?.isDaemonDown;
      readings.push({
        pool,
        server,
        draws,
        at,
        staleAt: at + poll.staleAfterMs,
        found: found ?? { error },
        isServerUp,
      });
    }
  }
  return readings;
}

/** Returns the readings that another instance's poll has overtaken. */
function takeSteps(group: CommitGroup, steps: readonly Step[], overtakenBefore: ReadonlySet<Reading>): Set<Reading> {
  const overtaken = new Set(overtakenBefore);
  for (const { reading, version, event } of steps) {
    if ((group.state.polled(event.pool, event.server)?.version ?? 0) !== version) overtaken.add(reading);
    if (!overtaken.has(reading)) group.emit(event);
  }
  return overtaken;
}

/** Turns polls into events. They are worked out beside the admissions, and committed a part at a time. */
export class PollRecorder {
  private readonly oneAtATime = pLimit(1);

  /** An admission that polls have not shown for `patienceMs` is released. */
  constructor(
    private readonly committer: Pick<Committer, "view" | "read" | "submit">,
    private readonly hostGroups: Pick<HostGroups, "lookUp" | "of">,
    private readonly patienceMs: number,
    private readonly isSchedulersNode: (host: string) => boolean,
  ) {}

  async record(polls: readonly ServerPoll[]): Promise<void> {
    const { state, inForce, now } = this.committer.view;
    const readings = await findReadings(inForce.pools, polls, now);
    const strangers = new Set<string>();
    for await (const { found } of paced(readings)) {
      const lines = "checkouts" in found ? found.checkouts : [];
      await runPaced(inSteps(lines, ({ user }) => state.groups.has(user.toLowerCase()) || strangers.add(user)));
    }
    await this.hostGroups.lookUp(strangers);
    await this.oneAtATime(async () => {
      for (let left = readings; left.length > 0; ) left = await this.attempt(left);
    });
  }

  /** Returns the readings that must be worked out again. */
  private async attempt(readings: readonly Reading[]): Promise<Reading[]> {
    const { committer, hostGroups } = this;
    const { state } = await committer.read((view) => view);
    const owners = new Owners(state, (user) => hostGroups.of(user), this.isSchedulersNode);
    const vanished: [id: string, polledAt: number][] = [];
    let overtaken = new Set<Reading>();
    let steps: Step[] = [];
    let weight = 0;
    async function commit(): Promise<void> {
      overtaken = await committer.submit((group) => takeSteps(group, steps, overtaken));
      [steps, weight] = [[], 0];
    }

    for await (const reading of paced(readings)) {
      const plan = await runPaced(planPoll(state, reading, owners));
      if (plan === undefined) continue;
      for (const id of plan.missing) if (this.hasVanished(state.grant(id), reading.at)) vanished.push([id, reading.at]);
      for (const [index, event] of plan.events.entries()) {
        if (weight + weightOf(event) > WEIGHT_PER_COMMIT) await commit();
        steps.push({ reading, version: plan.version + index, event });
        weight += weightOf(event);
      }
    }
    if (steps.length > 0) await commit();

    for (const some of batches(vanished, CHANGES_PER_EVENT)) {
      await committer.submit((group) => {
        for (const [id, polledAt] of some) {
          const grant = group.state.grant(id);
          if (this.hasVanished(grant, polledAt)) releaseAll(group, [grant as JobGrant], "vanished");
        }
      });
    }
    return [...overtaken];
  }

  /** A job is left to its scheduler, which knows whether it runs. Of any other admission, polls are all that is known. */
  private hasVanished(grant: JobGrant | undefined, polledAt: number): boolean {
    if (grant === undefined || grant.job.data.schedulerJob !== undefined) return false;
    const { leaseMs, missingSince } = grant.data;
    return leaseMs === undefined && missingSince !== undefined && polledAt - missingSince >= this.patienceMs;
  }
}

export function forgetPolls(group: CommitGroup, addresses: readonly string[]): void {
  for (const { servers } of group.state.polls.values()) {
    for (const address of addresses) {
      const server = servers.get(address.toLowerCase());
      if (server !== undefined) group.emit({ type: "polled", pool: server.pool, server: server.address });
    }
  }
}

/** The events that forget servers which have left their pools. No poll will end their checkouts, which would count for ever. */
export async function findAbandoned({ state, now }: LiveView): Promise<Polled[]> {
  const abandoned: Polled[] = [];
  for await (const { servers } of paced(state.polls.values())) {
    for (const [key, { pool, address, observation }] of servers) {
      if (now <= observation.staleAt) continue;
      if (!state.listed.get(pool)?.servers.some((server) => serverKey(server) === key))
        abandoned.push({ type: "polled", pool, server: address });
    }
  }
  return abandoned;
}

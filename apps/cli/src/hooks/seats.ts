import type { RoundAnswer, StartAnswer, StartBody } from "@usher/server/contract";
import type { Seats } from "./demands.ts";
import type { HookSettings } from "./hook-settings.ts";
import { log, lookUpAddress, lookUpGroups } from "./host.ts";
import { licenceVariables } from "./licence-variables.ts";
import {
  type Answer,
  clusterName,
  clusterPath,
  explain,
  type Refusal,
  UNREACHABLE,
  UsherClient,
} from "./usher-client.ts";

/** Each hook resolves to its exit status. */
export type Hooks = Record<string, (settings: HookSettings) => Promise<number>>;

export type Attempt = { id: string; attempt: number };
export type Owner = { user: string; clientHost: string; queue: string; project: string };
type Requester = Owner & { groups: string[]; clientAddress?: string };
export type StartingJob = Attempt & StartBody;

export type Verdict = { variables: string[]; refusal?: undefined } | { refusal: Refusal };

/** The exit statuses of a check at submission. Anything but `denied` lets the job through. */
export const CheckStatus = { passed: 0, unchecked: 75, denied: 77 } as const;

export function identify(owner: Owner): Requester {
  return { ...owner, groups: lookUpGroups(owner.user), clientAddress: lookUpAddress(owner.clientHost) };
}

export function seatRequests(seats: Seats[], requester: Requester): (Seats & Requester)[] {
  return seats.map((each) => ({ ...each, ...requester }));
}

/** Asking again would not help a request that Usher finds invalid, and it must not slip through either. */
export function isDenial({ code, status }: Refusal): boolean {
  return code === "PolicyDenied" || status === 422;
}

/** Books nothing. The reason for a denial goes to standard output. */
export async function checkSubmission(
  settings: HookSettings,
  owner: Owner,
  alternatives: Seats[][],
  queues: string[],
): Promise<number> {
  if (alternatives.some((seats) => seats.length === 0)) return CheckStatus.passed;
  const requester = identify(owner);
  const options = queues.flatMap((queue) => alternatives.map((seats) => seatRequests(seats, { ...requester, queue })));
  const client = new UsherClient(settings, settings.submitTimeoutSeconds);
  const answer = await client.call("POST", `${clusterPath(settings)}/check`, { options });
  if (answer.ok) return CheckStatus.passed;
  if (isDenial(answer)) {
    process.getBuiltinModule("node:fs").writeSync(1, `Usher denied this job: ${explain(answer)}\n`);
    return CheckStatus.denied;
  }
  log(settings, `A submission by ${owner.user} passes unchecked: ${explain(answer)}`);
  return answer.status === 429 ? CheckStatus.passed : CheckStatus.unchecked;
}

/** The job gets all of its seats or none. A refusal is for the caller to log, since it may try again. */
export async function takeSeats(settings: HookSettings, job: StartingJob): Promise<Verdict> {
  const client = new UsherClient(settings, settings.timeoutSeconds);
  const answer = await client.callPatiently<StartAnswer>("POST", `${clusterPath(settings)}/start`, job);
  if (answer.ok) {
    for (const pool of answer.body.unknownPools) log(settings, `Job ${job.id} takes ${pool} unchecked: no such pool.`);
    return { variables: licenceVariables(answer.body.admissions, settings.variables) };
  }
  if (answer.code === UNREACHABLE && !client.reached && settings.whenUnreachable === "start") {
    log(settings, `Job ${job.id} starts unchecked: ${answer.detail}`);
    return { variables: [] };
  }
  // A deferred job keeps its seats until it says that it has given up.
  if (answer.code === "ThrottleDeferred") await releaseSeats(settings, job);
  return { refusal: answer };
}

/** Leaves alone the seats of a later attempt. */
export async function releaseSeats(settings: HookSettings, { id, attempt }: Attempt): Promise<void> {
  const path = `/jobs/${clusterName(settings)}/${encodeURIComponent(id)}?attempt=${attempt}`;
  const answer = await new UsherClient(settings, settings.timeoutSeconds).callPatiently("DELETE", path);
  if (!answer.ok) log(settings, `Job ${id} keeps its seats until the agent frees them: ${explain(answer)}`);
}

/** Frees the seats of jobs that ended since the agent's last round. Usher's list comes first, so no new start is on it. */
export async function releaseEnded(settings: HookSettings, listRunning: () => Set<string>): Promise<void> {
  const client = new UsherClient(settings, settings.timeoutSeconds);
  const report = (ended: Attempt[]): Promise<Answer<RoundAnswer>> =>
    client.call("POST", `${clusterPath(settings)}/round`, { ended });
  const answer = await report([]);
  if (!answer.ok) return;
  const running = listRunning();
  await report(answer.body.holding.filter(({ id }) => !running.has(id)));
}

import type { Seats } from "./demands.ts";
import type { HookSettings } from "./hook-settings.ts";
import { addressOf, groupsOf, log, oneLine } from "./host.ts";
import { type Grant, licenceVariables } from "./licence-variables.ts";
import { type Answer, type Refusal, UNREACHABLE, UsherClient } from "./usher-client.ts";

export type Job = { scheduler: string; id: string; attempt: number };
export type Owner = { user: string; clientHost: string; queue: string; project: string };
export type Requester = Owner & { groups: string[]; clientAddress?: string };

export type Verdict =
  { action: "start"; variables: string[] } | { action: "wait"; reason: string } | { action: "hold"; reason: string };

/** The exit statuses of a check at submission. Anything but `denied` lets the job through. */
export const CheckStatus = { passed: 0, unchecked: 75, denied: 77 } as const;

export function identify(owner: Owner): Requester {
  return { ...owner, groups: groupsOf(owner.user), clientAddress: addressOf(owner.clientHost) };
}

/** Books nothing. A job is turned away, with the reason on standard output, only if every option is denied. */
export async function checkSubmission(
  settings: HookSettings,
  owner: Owner,
  options: Seats[][],
  queues: string[],
): Promise<number> {
  if (options.some((seats) => seats.length === 0)) return CheckStatus.passed;
  const requester = identify(owner);
  const client = new UsherClient(settings, settings.submitTimeoutSeconds);
  let denial: string | undefined;
  for (const queue of queues) {
    for (const seats of options) {
      const answer = await askForKnownPools(settings, seats, (known) =>
        client.call("POST", "/batch/check", { requests: requestsOf(known, { ...requester, queue }) }),
      );
      if (answer === undefined || answer.ok || answer.code === "NoCapacity") return CheckStatus.passed;
      if (!isDenial(answer)) {
        log(settings, `A submission by ${owner.user} passes unchecked: ${explain(answer)}`);
        return answer.status === 429 ? CheckStatus.passed : CheckStatus.unchecked;
      }
      denial ??= explain(answer);
    }
  }
  process.getBuiltinModule("node:fs").writeSync(1, `Usher denied this job: ${denial}\n`);
  return CheckStatus.denied;
}

/** Admits and dispatches all of a job's seats, or leaves it with none. It logs every verdict but a plain start. */
export async function takeSeats(
  settings: HookSettings,
  job: Job,
  seats: Seats[],
  requester: Requester,
  hosts: string[],
): Promise<Verdict> {
  const client = new UsherClient(settings, settings.timeoutSeconds);
  const admitted = await askForKnownPools(settings, seats, (known) =>
    client.callPatiently<{ admissions: Grant[] }>("POST", "/batch", { requests: requestsOf(known, requester), job }),
  );
  if (admitted === undefined) return { action: "start", variables: [] };
  if (!admitted.ok) {
    if (admitted.code !== UNREACHABLE || client.reached || settings.whenUnreachable === "wait") {
      return refuse(settings, job, admitted);
    }
    log(settings, `Job ${job.id} starts unchecked: ${admitted.detail}`);
    return { action: "start", variables: [] };
  }
  const grants = admitted.body.admissions;
  const dispatches = await Promise.all(
    grants.map(({ id }) => client.callPatiently("POST", `/${encodeURIComponent(id)}/dispatch`, { hosts })),
  );
  const refusal = dispatches.find((answer) => !answer.ok);
  if (refusal === undefined) return { action: "start", variables: licenceVariables(grants) };
  await releaseSeats(settings, job);
  return refuse(settings, job, refusal);
}

/** Leaves alone the seats of a later attempt. After a failure, the next reconciliation frees them. */
export async function releaseSeats(settings: HookSettings, { scheduler, id, attempt }: Job): Promise<void> {
  const path = `/jobs/${scheduler}/${encodeURIComponent(id)}?attempt=${attempt}`;
  const answer = await new UsherClient(settings, settings.timeoutSeconds).callPatiently("DELETE", path);
  if (!answer.ok) log(settings, `Job ${id} keeps its seats until the next reconciliation: ${explain(answer)}`);
}

/** `running` must be the scheduler's whole list: Usher frees the seats of every job that is not on it. */
export async function reconcile(settings: HookSettings, scheduler: string, running: string[]): Promise<number> {
  const client = new UsherClient(settings, settings.timeoutSeconds);
  const answer = await client.call<{ released: string[] }>("POST", `/jobs/${scheduler}/reconcile`, { running });
  if (!answer.ok) throw new Error(explain(answer));
  for (const id of answer.body.released) log(settings, `Job ${id} has vanished, and its seats are released.`);
  return 0;
}

function requestsOf(seats: Seats[], requester: Requester): object[] {
  return seats.map((each) => ({ ...each, ...requester }));
}

/** A pool that has left the inventory is no longer Usher's to manage. Undefined when none is left. */
async function askForKnownPools<Body>(
  settings: HookSettings,
  seats: Seats[],
  ask: (known: Seats[]) => Promise<Answer<Body>>,
): Promise<Answer<Body> | undefined> {
  const known = [...seats];
  while (known.length > 0) {
    const answer = await ask(known);
    if (answer.ok || answer.code !== "UnknownPool") return answer;
    log(settings, `A licence passes unchecked: ${answer.detail}`);
    known.splice(answer.index ?? 0, 1);
  }
  return undefined;
}

/** Asking again would not help a request that Usher finds invalid, and it must not slip through either. */
function isDenial({ code, status }: Refusal): boolean {
  return code === "PolicyDenied" || status === 422;
}

function explain({ detail, errors = [] }: Refusal): string {
  return oneLine([detail, ...errors.map(({ path, message }) => `${path}: ${message}`)].join(" "));
}

function refuse(settings: HookSettings, job: Job, refusal: Refusal): Verdict {
  const action = isDenial(refusal) ? "hold" : "wait";
  log(settings, `Job ${job.id} ${action === "hold" ? "is held" : "waits"}: ${explain(refusal)}`);
  return { action, reason: explain(refusal) };
}

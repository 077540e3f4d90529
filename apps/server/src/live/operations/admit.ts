import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import {
  type Decision,
  decide,
  type LegacyLedger,
  type PackedSituation,
  packSituation,
  type Refusal,
  type SeatRequest,
  UNKNOWN_POOL,
} from "@usher/engine";
import type { Admission, Order } from "../state/admission.ts";
import type { CommitGroup, Moment } from "../state/commit-group.ts";
import type { Decided } from "../state/events.ts";
import { type Granted, granted } from "./granted.ts";
import { releaseAll } from "./release.ts";

export interface Refused {
  outcome: "Refused";
  refusal: Refusal;
  request: SeatRequest;
  index: number;
}

export type AdmitResult =
  { outcome: "Admitted"; admissions: Granted[] } | Refused | { outcome: "KeyReused" } | { outcome: "Superseded" };

export type CheckResult = { outcome: "Admitted"; servers: string[] } | Refused;

interface Verdict {
  request: SeatRequest;
  index: number;
  decision: Decision;
  situation?: PackedSituation;
  serverId?: string;
}

/** Decides in order, each request seeing those before it, and stops at a refusal. Changes nothing. */
function decideAll({ state, inForce, now }: Moment, requests: SeatRequest[], held: readonly Admission[]): Verdict[] {
  const verdicts: Verdict[] = [];
  let trials: Map<LegacyLedger, LegacyLedger> | undefined;
  for (const [index, request] of requests.entries()) {
    if (held.some((admission) => admission.index === index)) continue;
    const real = state.knownPool(request)?.ledger;
    if (real === undefined) return [...verdicts, { request, index, decision: UNKNOWN_POOL }];

    const ledger = trials?.get(real) ?? real;
    const situation = ledger.situation(request, now);
    const decision = decide(inForce.policy, request, situation, now);
    const serverId = decision.outcome === "Admitted" ? ledger.servers[decision.serverIndex]?.id : undefined;
    verdicts.push({ request, index, decision, situation: packSituation(inForce.policy, request, situation), serverId });
    if (decision.outcome !== "Admitted") break;

    if (requests.findLastIndex(({ vendor, feature }) => vendor === real.vendor && feature === real.feature) > index) {
      const trial = ledger === real ? real.fork() : ledger;
      trials = (trials ?? new Map()).set(real, trial);
      trial.countRequest(now);
      trial.book(request, decision);
    }
  }
  return verdicts;
}

function refusalAmong(verdicts: Verdict[]): Refused | undefined {
  const last = verdicts.at(-1);
  if (last === undefined || last.decision.outcome === "Admitted") return undefined;
  return { outcome: "Refused", refusal: last.decision, request: last.request, index: last.index };
}

function eventOf({ request, index, decision, situation, serverId }: Verdict, { job, key, requests }: Order): Decided {
  if (decision.outcome !== "Admitted") {
    return { type: "decided", request, job, decision, situation, admission: undefined };
  }
  const { outcome, server, method, reservationId, throttle, decidedBy, matchedRuleIds } = decision;
  return {
    type: "decided",
    request,
    job,
    decision: { outcome, server, method, reservationId, throttle, decidedBy, matchedRuleIds },
    situation,
    admission: {
      id: randomUUID(),
      serverId: serverId === server ? undefined : serverId,
      key,
      index: index > 0 ? index : undefined,
      of: requests.length > 1 ? requests.length : undefined,
    },
  };
}

function isPartOf({ requests, job }: Order, { request, index, of, job: heldJob }: Admission): boolean {
  return of === requests.length && job?.attempt === heldJob?.attempt && isDeepStrictEqual(requests[index], request);
}

export function check(moment: Moment, requests: SeatRequest[]): CheckResult {
  const verdicts = decideAll(moment, requests, []);
  const servers = verdicts.flatMap(({ decision }) => (decision.outcome === "Admitted" ? [decision.server] : []));
  return refusalAmong(verdicts) ?? { outcome: "Admitted", servers };
}

/**
 * Admits all of an order or none of it. A repeated order gets the seats that it still holds, and whatever it no longer
 * holds is decided afresh, so that no answer names a seat that is not held.
 */
export function admit(group: CommitGroup, order: Order): AdmitResult {
  const { state } = group;
  const { job, key, requests } = order;
  let held = job ? state.admissions.ofJob(job) : key === undefined ? [] : state.admissions.ofKey(key);
  if (!held.every((admission) => isPartOf(order, admission))) {
    if (job === undefined) return { outcome: "KeyReused" };
    if (job.attempt < (held[0]?.job?.attempt ?? 0)) return { outcome: "Superseded" };
    releaseAll(group, held, "replaced");
    held = [];
  }

  const verdicts = decideAll(group, requests, held);
  const refused = refusalAmong(verdicts);
  const admissions: Granted[] = [];
  for (const verdict of verdicts) {
    if (refused !== undefined && verdict.index !== refused.index) {
      group.emit({ type: "withdrawn", pool: state.pool(verdict.request).name });
      continue;
    }
    const event = eventOf(verdict, order);
    group.emit(event);
    if (event.admission)
      admissions[verdict.index] = granted(state, state.admissions.byId.get(event.admission.id) as Admission);
  }
  for (const admission of held) admissions[admission.index] = granted(state, admission);
  return refused ?? { outcome: "Admitted", admissions };
}

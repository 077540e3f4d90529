import { describeCause, type Locale, poolLabel, type SeatRequest } from "@usher/engine";
import { Hono } from "hono";
import { type ApiContext, type ApiEnv, localeOf } from "../../http/context.ts";
import { validated } from "../../http/input.ts";
import { problem } from "../../http/problem.ts";
import { route } from "../../http/route.ts";
import { notAdmitted, notStarted } from "../answers.ts";
import { hangUpSignal } from "../hold.ts";
import { messages } from "../messages.ts";
import { admit, check } from "../operations/admit.ts";
import type { Granted } from "../operations/granted.ts";
import { releaseJob } from "../operations/release.ts";
import { schedulerPath } from "../schemas.ts";
import type { LiveServices } from "../service.ts";
import type { Moment } from "../state/commit-group.ts";
import { ruleNeedingAddress } from "./addresses.ts";
import type { Obstacle, Plan } from "./plan.ts";
import { type RoundAnswer, roundSchema, type StartAnswer, startSchema, submissionSchema } from "./schemas.ts";

type Reason = RoundAnswer["stopped"][number]["reason"];

function describeObstacle(obstacle: Obstacle, locale: Locale): Reason {
  const text = messages[locale];
  const { request } = obstacle;
  if ("needsAddress" in obstacle) {
    const ruleId = obstacle.needsAddress;
    return { code: "AddressUnknown", message: text.addressUnknown(request.clientHost, ruleId), ruleId };
  }
  const { refusal } = obstacle;
  if (refusal.outcome === "NoCapacity") {
    const message = text.noCapacity(poolLabel(request), request.seats, describeCause(refusal, locale));
    return { code: refusal.cause, message, ruleId: refusal.ruleId };
  }
  const { decidedBy: ruleId = "" } = refusal;
  return {
    code: refusal.outcome,
    message: text.denied(poolLabel(request), ruleId, "reason" in refusal ? refusal.reason : undefined),
    ruleId,
  };
}

function groupByReason(plan: Plan, locale: Locale): RoundAnswer["stopped"] {
  const groups = new Map<string, RoundAnswer["stopped"][number]>();
  for (const [id, obstacle] of plan) {
    const reason = describeObstacle(obstacle, locale);
    const group = groups.get(reason.message) ?? { reason, ids: [] };
    groups.set(reason.message, group);
    group.ids.push(id);
  }
  return [...groups.values()];
}

/** A pool that has left the inventory is no longer Usher's to manage. */
const managed = ({ state }: Moment, requests: SeatRequest[]): SeatRequest[] =>
  requests.filter((request) => state.knownPool(request) !== undefined);

const schedulerName = (c: ApiContext): string => validated(schedulerPath, c.req.param(), localeOf(c)).name;

/** For the agent and the hooks of a scheduler, which only carry messages. */
export function schedulerRoutes({ live, policy }: LiveServices) {
  const { schedulers } = live;
  return new Hono<ApiEnv>()
    .post(
      "/admissions/schedulers/:name/round",
      route({
        role: "scheduler",
        summary: "Release the jobs that ended, and learn which waiting jobs must not start",
        body: roundSchema,
        limitMb: 64,
        responses: { 200: "OK", 409: "UnknownVersion: send `waiting` again" },
      }),
      async (c) => {
        const result = await schedulers.round(schedulerName(c), c.req.valid("json"));
        if (result === undefined) return problem(409, "UnknownVersion", messages[localeOf(c)].unknownVersion);
        const { plan, ...held } = result;
        return c.json({ ...held, stopped: groupByReason(plan, localeOf(c)) } satisfies RoundAnswer);
      },
    )
    .post(
      "/admissions/schedulers/:name/start",
      route({
        role: "scheduler",
        summary: "Admit and dispatch all of a job's seats, or leave it none",
        body: startSchema,
        responses: {
          200: "Started",
          403: "PolicyDenied",
          409: "NoCapacity, AddressUnknown or Superseded",
          503: "ThrottleDeferred",
        },
      }),
      async (c) => {
        const locale = localeOf(c);
        const { id, attempt, requests, hosts } = c.req.valid("json");
        const job = { scheduler: schedulerName(c), id, attempt };
        let known: SeatRequest[] = [];
        const admitted = await live.submit((group) => {
          known = managed(group, requests);
          for (const request of known) {
            const needsAddress = ruleNeedingAddress(group.inForce.policy, request, group.now);
            if (needsAddress !== undefined) return { request, needsAddress };
          }
          return admit(group, { requests: known, job });
        });
        if ("needsAddress" in admitted) {
          const { code, message, ruleId } = describeObstacle(admitted, locale);
          return problem(409, code, message, { ruleId });
        }
        if (admitted.outcome !== "Admitted") return notAdmitted(admitted, policy.current().pools, locale);

        const results = await Promise.all(
          admitted.admissions.map((admission) => live.dispatch(admission.id, { hosts }, () => hangUpSignal(c))),
        );
        const admissions: Granted[] = [];
        for (const result of results) {
          if (result?.outcome === "Started") admissions.push(result.admission);
          else {
            // A deferred job keeps its seats, and asks again.
            if (result && result.outcome !== "ThrottleDeferred") await live.submit((group) => releaseJob(group, job));
            return notStarted(result, locale);
          }
        }
        const unknownPools = requests.filter((request) => !known.includes(request)).map(poolLabel);
        return c.json({ admissions, unknownPools } satisfies StartAnswer);
      },
    )
    .post(
      "/admissions/schedulers/:name/check",
      route({
        role: "scheduler",
        summary: "Whether a job may be submitted; books and counts nothing",
        body: submissionSchema,
        responses: { 200: "Some option is not denied", 403: "PolicyDenied, for every option" },
      }),
      async (c) => {
        const { options } = c.req.valid("json");
        const denials = await live.read((moment) =>
          options.flatMap((requests) => {
            const known = managed(moment, requests);
            const result = check(moment, known);
            if (result.outcome !== "Refused" || result.refusal.outcome !== "PolicyDenied") return [];
            return ruleNeedingAddress(moment.inForce.policy, result.request, moment.now) === undefined ? result : [];
          }),
        );
        const [first] = denials;
        if (first === undefined || denials.length < options.length) return c.json({ outcome: "Passed" });
        return notAdmitted(first, policy.current().pools, localeOf(c));
      },
    )
    .get(
      "/admissions/agents",
      route({ role: "scheduler", summary: "When each scheduler's agent was last heard" }),
      async (c) => c.json({ agents: await schedulers.agents() }),
    )
    .get("/live/agents", route({ role: "viewer", summary: "When each scheduler's agent was last heard" }), async (c) =>
      c.json({ agents: await schedulers.agents() }),
    )
    .delete(
      "/live/agents/:name",
      route({ role: "editor", summary: "Forget an agent that has been retired", responses: { 204: "Forgotten" } }),
      async (c) => {
        await schedulers.roster.forget(schedulerName(c));
        return c.body(null, 204);
      },
    );
}

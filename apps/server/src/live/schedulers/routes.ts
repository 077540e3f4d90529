import { type Locale, poolLabel, type SeatRequest } from "@usher/engine";
import { Hono } from "hono";
import { type ApiContext, type ApiEnv, localeOf } from "../../http/context.ts";
import { validated } from "../../http/input.ts";
import { Problem, problem } from "../../http/problem.ts";
import { route } from "../../http/route.ts";
import { notAdmitted, notStarted } from "../answers.ts";
import { linesFor } from "../line.ts";
import { messages } from "../messages.ts";
import { type AdmitResult, admit, check } from "../operations/admit.ts";
import type { Granted } from "../operations/granted.ts";
import { releaseJob } from "../operations/release.ts";
import { type Blocker, describeBlocker } from "../reasons.ts";
import { schedulerPath } from "../schemas.ts";
import type { LiveServices } from "../service.ts";
import { addressBlocker } from "./addresses.ts";
import { inspectPool } from "./inspect.ts";
import { describePosition } from "./places.ts";
import {
  inspectionSchema,
  type RoundAnswer,
  roundSchema,
  type StartAnswer,
  startSchema,
  submissionSchema,
} from "./schemas.ts";
import { managedRequests } from "./scratch-queue.ts";
import type { RoundResult } from "./service.ts";

function groupByReason(stopped: RoundResult["stopped"], locale: Locale): RoundAnswer["stopped"] {
  const groups = new Map<string, RoundAnswer["stopped"][number]>();
  for (const [id, blocker] of stopped) {
    const reason = describeBlocker(blocker, locale);
    const group = groups.get(reason.message) ?? { reason, ids: [] };
    groups.set(reason.message, group);
    group.ids.push(id);
  }
  return [...groups.values()];
}

const schedulerName = (c: ApiContext): string => validated(schedulerPath, c.req.param(), localeOf(c)).name;

/** For the agent and the hooks of a scheduler, which only carry messages. */
export function schedulerRoutes(services: LiveServices) {
  const { live, policy } = services;
  const lineOf = linesFor(services);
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
        const locale = localeOf(c);
        const round = c.req.valid("json");
        const result = await schedulers.round(schedulerName(c), round);
        if (result === undefined) return problem(409, "UnknownVersion", messages[locale].unknownVersion);
        const places = result.places.map((place) => ({
          id: place.candidate.pending.id,
          text: describePosition(place, round.namesHolders, locale),
        }));
        return c.json({ ...result, stopped: groupByReason(result.stopped, locale), places } satisfies RoundAnswer);
      },
    )
    .post(
      "/admissions/inspect",
      route({
        role: "scheduler",
        summary:
          "Poll these pools, and say whether jobs could have their seats and when each agent was last heard. Unknown pools are left out",
        body: inspectionSchema,
      }),
      async (c) => {
        const wanted = new Set(c.req.valid("json").pools);
        const pools = policy.current().pools.filter((pool) => wanted.has(poolLabel(pool)));
        await schedulers.demand.refresh(pools);
        return c.json({
          pools: await live.read(({ state }) => pools.map((pool) => inspectPool(state, pool, localeOf(c)))),
          agents: await schedulers.agents(),
        });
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
        const { id, attempt, requests, hosts, priority, timeLimitMs } = c.req.valid("json");
        const job = { scheduler: schedulerName(c), id, attempt };
        const askedAt = schedulers.agentReports.since(job.scheduler, id);
        await schedulers.demand.announce(managedRequests(live.view(), requests));
        let known: SeatRequest[] = [];
        const admitted = await live.submit((group): AdmitResult | Blocker => {
          known = managedRequests(group, requests);
          if (known.length === 0) return { outcome: "Admitted", admissions: [] };
          const order = { requests: known, schedulerJob: job, priority, timeLimitMs, askedAt };
          return addressBlocker(group, known) ?? admit(group, order);
        });
        if (!("outcome" in admitted)) {
          const { code, message, ruleId } = describeBlocker(admitted, locale);
          return problem(409, code, message, { ruleId });
        }
        if (admitted.outcome !== "Admitted") return notAdmitted(admitted, policy.current().pools, locale);

        const results = await Promise.all(
          admitted.admissions.map((admission) => live.dispatch(admission.id, { hosts }, lineOf(c))),
        ).catch(async (error) => {
          // Its caller lost its access during a hold, and cannot release the seats.
          if (error instanceof Problem) await live.submit((group) => releaseJob(group, job));
          throw error;
        });
        const admissions: Granted[] = [];
        const failure = results.find((result) => result?.outcome === "NoCapacity");
        for (const result of failure ? [failure] : results) {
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
        // The job is about to wait for fresh counts, so the poll begins now.
        void schedulers.demand.announce(managedRequests(live.view(), options.flat()));
        const denials = await live.read((view) =>
          options.flatMap((requests) => {
            const result = check(view, { requests: managedRequests(view, requests) });
            if (result.outcome !== "Refused" || result.refusal.outcome !== "PolicyDenied") return [];
            return addressBlocker(view, [result.request]) === undefined ? result : [];
          }),
        );
        const [first] = denials;
        if (first === undefined || denials.length < options.length) return c.json({ outcome: "Passed" });
        return notAdmitted(first, policy.current().pools, localeOf(c));
      },
    )
    .get("/live/agents", route({ role: "viewer", summary: "When each scheduler's agent was last heard" }), async (c) =>
      c.json({ agents: await schedulers.agents() }),
    )
    .delete(
      "/live/agents/:name",
      route({ role: "editor", summary: "Forget an agent that has been retired", responses: { 204: "Forgotten" } }),
      async (c) => {
        await schedulers.agentReports.forget(schedulerName(c));
        return c.body(null, 204);
      },
    );
}

import { type Locale, nameSchema } from "@usher/engine";
import {
  type HistorySettings,
  historyOptions,
  historySettingsSchema,
  parseServerAddress,
  statusSettingsSchema,
} from "@usher/importers";
import { Hono } from "hono";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import type { Services } from "../services.ts";
import type { HistoryInput, HistorySummary } from "./jobs.ts";
import { HISTORY_LIMIT_MB, STATUS_LIMIT_MB } from "./limits.ts";
import { runJob } from "./run-job.ts";

const JSON_TYPE = { "Content-Type": "application/json" };
const UNREADABLE_HISTORY =
  "NotAHistory, NoRequests, TooManyRequests, or NeedsAnswer: `question` names the option that the text leaves open";

export interface StoredHistory extends HistorySummary {
  workloadId: string;
}

type Needs = Pick<Services, "config" | "now" | "stopping" | "policy" | "simulation" | "imports">;

export function importsRoutes({ config, now, stopping, policy, simulation, imports }: Needs) {
  const untilGone = (request: Request): AbortSignal => AbortSignal.any([request.signal, stopping]);

  function historyInput(settings: HistorySettings, locale: Locale): HistoryInput {
    const { pools, rules } = policy.current();
    const names = pools.map(({ vendor, feature }) => ({ vendor, feature }));
    const options = historyOptions(settings, { timeZone: config.timeZone, now: now(), pools: names });
    return { ...options, locale, rules };
  }

  return new Hono<ApiEnv>()
    .use("/import/:kind{lmstat|history|workload}", imports.takeTurn)
    .post(
      "/import/lmstat",
      route({
        role: "viewer",
        summary: "Read the pools in `lmstat -a` or `rlmstat -a` output; changes nothing",
        query: statusSettingsSchema,
        bytes: "text/plain",
        limitMb: STATUS_LIMIT_MB,
        responses: { 200: "`{pools, warnings, servers, uncounted, checkouts}`", 422: "NotAReport" },
      }),
      async (c) => {
        const input = { locale: localeOf(c), server: parseServerAddress(c.req.valid("query").server ?? "") };
        return c.body(
          await runJob({ kind: "inventory", bytes: c.var.bytes, input }, untilGone(c.req.raw)),
          200,
          JSON_TYPE,
        );
      },
    )
    .post(
      "/import/history",
      route({
        role: "viewer",
        summary: "Read a FlexLM debug log, `sacct -P` output or CSV into a scenario; changes nothing",
        query: historySettingsSchema,
        bytes: "text/plain",
        limitMb: HISTORY_LIMIT_MB,
        responses: {
          200: "`{start, requests, warnings, …}`, which `/simulate` takes as it is",
          422: UNREADABLE_HISTORY,
        },
      }),
      async (c) => {
        const input = historyInput(c.req.valid("query"), localeOf(c));
        return c.body(
          await runJob({ kind: "history", bytes: c.var.bytes, input }, untilGone(c.req.raw)),
          200,
          JSON_TYPE,
        );
      },
    )
    .post(
      "/import/workload",
      route({
        role: "editor",
        summary: "Read a history, and store it as a workload for the simulator",
        query: historySettingsSchema.extend({ name: nameSchema.max(200) }),
        bytes: "text/plain",
        limitMb: HISTORY_LIMIT_MB,
        responses: {
          201: "`workloadId`, and the answer of `/import/history` without its requests",
          422: UNREADABLE_HISTORY,
        },
      }),
      async (c) => {
        const query = c.req.valid("query");
        const job = { kind: "workload", bytes: c.var.bytes, input: historyInput(query, localeOf(c)) } as const;
        const { packed, summary } = await runJob(job, untilGone(c.req.raw));
        const { id } = await simulation.addWorkload(
          { name: query.name, source: "import", createdBy: c.var.caller.name },
          packed,
          localeOf(c),
        );
        return c.json({ workloadId: id, ...summary } satisfies StoredHistory, 201);
      },
    );
}

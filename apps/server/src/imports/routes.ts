import { type Locale, nameSchema } from "@usher/engine";
import {
  type HistorySettings,
  historyOptions,
  historySettingsSchema,
  parseServerAddress,
  statusSettingsSchema,
} from "@usher/importers";
import { Hono } from "hono";
import type { Core } from "../core.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import type { PolicyService } from "../policy/service.ts";
import type { SimulationService } from "../simulation/service.ts";
import { transferable } from "../threads/protocol.ts";
import { HISTORY_LIMIT_MB, STATUS_LIMIT_MB } from "./limits.ts";
import type { ImportsService } from "./service.ts";
import type { HistoryInput, HistorySummary } from "./tasks.ts";

const JSON_TYPE = { "Content-Type": "application/json" };
const UNREADABLE_HISTORY =
  "NotAHistory, NoRequests, TooManyRequests, or NeedsAnswer: `question` names the option that the text leaves open";

export interface StoredHistory extends HistorySummary {
  workloadId: string;
}

interface Needs extends Pick<Core, "config" | "now"> {
  policy: Pick<PolicyService, "current">;
  simulation: Pick<SimulationService, "workloads">;
  imports: ImportsService;
}

/** The worker takes over the body, and stops if the caller leaves. */
function handOver(
  { body }: { body: Uint8Array },
  { signal }: Request,
): { transfer: ArrayBuffer[]; signal: AbortSignal } {
  return { transfer: transferable(body), signal };
}

export function importsRoutes({ config, now, policy, simulation, imports }: Needs) {
  function historyInput(body: Uint8Array, settings: HistorySettings, locale: Locale): HistoryInput {
    const { pools, rules, reservations } = policy.current();
    const names = pools.map(({ vendor, feature }) => ({ vendor, feature }));
    const options = historyOptions(settings, { timeZone: config.timeZone, now: now(), pools: names });
    return { ...options, body, locale, rules: [...rules, ...reservations] };
  }

  return new Hono<ApiEnv>()
    .use("/import/:kind{history|workload}", imports.takeTurn)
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
        const server = parseServerAddress(c.req.valid("query").server ?? "");
        const input = { body: c.var.bytes, locale: localeOf(c), server };
        return c.body(await imports.workers.run("inventory", input, handOver(input, c.req.raw)), 200, JSON_TYPE);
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
        const input = historyInput(c.var.bytes, c.req.valid("query"), localeOf(c));
        return c.body(await imports.workers.run("history", input, handOver(input, c.req.raw)), 200, JSON_TYPE);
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
        const input = historyInput(c.var.bytes, query, localeOf(c));
        const { packed, summary } = await imports.workers.run("workload", input, handOver(input, c.req.raw));
        const { id } = await simulation.workloads.add(
          { name: query.name, source: "import", createdBy: c.var.caller.name },
          packed,
          localeOf(c),
        );
        return c.json({ workloadId: id, ...summary } satisfies StoredHistory, 201);
      },
    );
}

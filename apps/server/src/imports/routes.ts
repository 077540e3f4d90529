import { nameSchema } from "@usher/engine";
import {
  encodingSchema,
  historyOptions,
  historySettingsSchema,
  optionsSettingsSchema,
  parseServerAddress,
  statusSettingsSchema,
} from "@usher/importers";
import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Core } from "../core.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import type { PolicyService } from "../policy/service.ts";
import type { SimulationService } from "../simulation/service.ts";
import { FOLLOW_HEADERS, followTask } from "../threads/follow-task.ts";
import { transferable } from "../threads/protocol.ts";
import type { Following, TaskOptions } from "../threads/service.ts";
import { HISTORY_LIMIT_MB, OPTIONS_LIMIT_MB, STATUS_LIMIT_MB } from "./limits.ts";
import type { ImportsService } from "./service.ts";
import type { HistorySummary, ImportInput } from "./tasks.ts";

export type { HistorySummary, OptionsAnswer } from "./tasks.ts";

const FILES =
  "The body is one file, or several as `multipart/form-data`; each may be gzipped. A text part `answers` holds JSON of settings by file name.";
const UNREADABLE_HISTORY =
  "NotText, NotAHistory, NoRequests, or NeedsAnswer: `question` names the option that the text leaves open, and `file` the file";

/** Reading takes about ten times an upload's size. */
const LARGE_UPLOAD_BYTES = 16_000_000;

const importIdSchema = z
  .string()
  .regex(/^[\w-]{16,64}$/)
  .optional()
  .describe("A random id, to follow the import's progress by. A workload gets it too, and so is stored only once");

export interface StoredHistory extends HistorySummary {
  workloadId: string;
}

interface Needs extends Pick<Core, "config" | "now" | "log"> {
  policy: Pick<PolicyService, "current">;
  simulation: Pick<SimulationService, "workloads">;
  imports: ImportsService;
}

type UploadContext = Context<ApiEnv & { Variables: { bytes: Buffer } }>;

export function importsRoutes({ config, now, log, policy, simulation, imports }: Needs) {
  const progress = new Map<string, number>();

  function upload(c: UploadContext, encoding: string | undefined): ImportInput {
    const { revision } = policy.current();
    const contentType = c.req.header("Content-Type");
    return { body: c.var.bytes, contentType, encoding, locale: localeOf(c), revision, now: now() };
  }

  /** Reads the upload as a long task. The worker takes over the body. */
  function follow(
    c: UploadContext,
    { id, status }: { id?: string; status?: 201 },
    read: (options: TaskOptions) => Promise<object>,
  ): Promise<Response> {
    if (id !== undefined) {
      progress.set(id, 0);
      c.env.outgoing.once("close", () => progress.delete(id));
    }
    const size = c.var.bytes.length;
    const run = (following: Following): Promise<object> =>
      read({
        ...following,
        endsThread: size > LARGE_UPLOAD_BYTES,
        transfer: transferable(c.var.bytes),
        onProgress(share) {
          if (id !== undefined && progress.has(id)) progress.set(id, share);
          following.onProgress?.(share);
        },
      });
    return followTask(c, log, run, status);
  }

  const defaults = (): { timeZone: string; now: number } => ({ timeZone: config.timeZone, now: now() });

  return new Hono<ApiEnv>()
    .post(
      "/import/lmstat",
      route({
        role: "viewer",
        summary: `Read the pools in status reports, \`lmstat -i\` and licence files; changes nothing. ${FILES}`,
        query: statusSettingsSchema.extend({ encoding: encodingSchema }),
        bytes: "text/plain",
        headers: FOLLOW_HEADERS,
        limitMb: STATUS_LIMIT_MB,
        responses: {
          200: "`{pools, warnings, servers, uncounted, checkouts}`",
          422: "NotText, NotAReport or NeedsAnswer",
        },
      }),
      async (c) => {
        const { server = "", encoding } = c.req.valid("query");
        const input = { ...upload(c, encoding), server: parseServerAddress(server) };
        return follow(c, {}, (options) => imports.workers.run("inventory", input, options));
      },
    )
    .post(
      "/import/options",
      route({
        role: "viewer",
        summary: "Read a FlexLM or RLM options file into edits; changes nothing",
        query: optionsSettingsSchema,
        bytes: "text/plain",
        headers: FOLLOW_HEADERS,
        limitMb: OPTIONS_LIMIT_MB,
        responses: {
          200: "`{edits, warnings, lines, manager, revision}`. Save the edits with `revision` as `basedOn`",
          422: "NotText, NotAnOptionsFile or NeedsAnswer",
        },
      }),
      async (c) => {
        const query = c.req.valid("query");
        const input = { ...query, ...upload(c, query.encoding) };
        return follow(c, {}, (options) => imports.workers.run("options", input, options));
      },
    )
    .post(
      "/import/history",
      route({
        role: "viewer",
        summary: `Read FlexLM and RLM logs, saved status reports, \`sacct -P\`, \`lsb.acct\` and CSV into a scenario; changes nothing. ${FILES}`,
        query: historySettingsSchema.extend({
          id: importIdSchema,
          requests: z.stringbool().default(true).describe("`false` leaves them out of the answer"),
        }),
        bytes: "text/plain",
        headers: FOLLOW_HEADERS,
        limitMb: HISTORY_LIMIT_MB,
        responses: {
          200: "`{start, requests, waiting, warnings, …}`, which `/simulate` takes as it is",
          413: "TooLarge: too many bytes, files or requests",
          422: UNREADABLE_HISTORY,
        },
      }),
      async (c) => {
        const query = c.req.valid("query");
        const input = {
          ...historyOptions(query, defaults()),
          ...upload(c, query.encoding),
          withRequests: query.requests,
        };
        return follow(c, { id: query.id }, (options) => imports.histories.run("history", input, options));
      },
    )
    .post(
      "/import/workload",
      route({
        role: "editor",
        summary: "Read a history, and store it as a workload for the simulator",
        query: historySettingsSchema.extend({ name: nameSchema.max(200), id: importIdSchema }),
        bytes: "text/plain",
        headers: FOLLOW_HEADERS,
        limitMb: HISTORY_LIMIT_MB,
        responses: {
          201: "`workloadId`, and the answer of `/import/history` without its requests",
          413: "TooLarge: too many bytes, files or requests",
          422: UNREADABLE_HISTORY,
        },
      }),
      async (c) => {
        const query = c.req.valid("query");
        const input = { ...historyOptions(query, defaults()), ...upload(c, query.encoding) };
        const origin = { name: query.name, source: "import", createdBy: c.var.caller.name } as const;
        return follow(c, { id: query.id, status: 201 }, async (options): Promise<StoredHistory> => {
          const { packed, summary } = await imports.histories.run("workload", input, options);
          const { id } = await simulation.workloads.add(origin, packed, input.locale, query.id);
          return { workloadId: id, ...summary };
        });
      },
    )
    .get(
      "/import/progress/:id",
      route({
        role: "viewer",
        summary: "How much of a history has been read",
        responses: { 200: "`{share}`, from 0 to 1; null unless this instance is reading it" },
      }),
      (c) => c.json({ share: progress.get(c.req.param("id")) ?? null }),
    );
}

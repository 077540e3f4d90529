import { nameSchema, translated } from "@usher/engine";
import { KNOWN_MANAGERS, type ReportedInventory, ServerIndex } from "@usher/importers";
import { Hono } from "hono";
import pLimit from "p-limit";
import { z } from "zod";
import type { Core } from "../core.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { STATUS_LIMIT_MB } from "../imports/limits.ts";
import type { ImportsService } from "../imports/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { discover, readAddress, targetsAt } from "./discover.ts";
import { messages } from "./messages.ts";
import { type Run, runProgram } from "./run-program.ts";
import { type Command, commandFor, pollableManagers, type Target, targetsIn } from "./targets.ts";

interface Needs extends Core {
  policy: Pick<PolicyService, "current">;
  imports: Pick<ImportsService, "workers">;
}

const LOOK_UPS_AT_ONCE = 4;

const questionSchema = z.strictObject({
  server: nameSchema
    .refine(
      (text) => readAddress(text, "flexlm"),
      translated((locale) => messages[locale].badAddress),
    )
    .describe("`27000@host`, `host:27000` or a host alone; or a triad's three, with commas between them"),
});

export function discoveryRoutes({ config, log, now, stopping, policy, imports }: Needs) {
  const managers = pollableManagers(config);
  const limit = pLimit(LOOK_UPS_AT_ONCE);

  return new Hono<ApiEnv>()
    .get(
      "/polls/managers",
      route({
        role: "viewer",
        summary: "The licence managers that this instance has a program to poll",
        responses: { 200: z.object({ managers: z.array(z.enum(KNOWN_MANAGERS)) }) },
      }),
      (c) => c.json({ managers }, 200),
    )
    .post(
      "/polls/discover",
      route({
        // An editor can already have a server polled, by adding it to the inventory.
        role: "editor",
        summary: "Ask a licence server for its pools; changes nothing",
        body: questionSchema,
        responses: {
          200: "As from `POST /import/lmstat`",
          409: "NoProgram: no status program, such as `--lmutil`, is set",
          422: "NoAnswer: the server is down, or its answer is no report",
          503: "Busy",
        },
      }),
      async (c) => {
        const locale = localeOf(c);
        const t = messages[locale];
        if (managers.length === 0) throw new Problem(409, "NoProgram", t.noProgram);
        if (limit.activeCount >= LOOK_UPS_AT_ONCE) throw new Problem(503, "Busy", t.tooManyLookUps);
        const { server } = c.req.valid("json");
        log.info({ server, by: c.var.caller.name }, "asked a licence server for its pools");

        const limits = { timeoutMs: config.pollTimeoutMs, outputMb: STATUS_LIMIT_MB, signal: stopping };
        const run = (target: Target): Promise<Run> => runProgram(commandFor(target, config) as Command, limits);
        async function read(output: Buffer, { host, port }: Target): Promise<ReportedInventory> {
          // As in a poll, a name in another encoding must not make the whole report unreadable.
          const upload = { body: Buffer.from(output.toString()), locale, server: { host, port } };
          const answer = await imports.workers.run("inventory", {
            ...upload,
            revision: policy.current().revision,
            now: now(),
          });
          return JSON.parse(new TextDecoder().decode(answer));
        }
        const inventory = new ServerIndex(targetsIn(policy.current().pools));
        return c.json(await limit(discover, targetsAt(server, managers), { inventory, run, read }, locale), 200);
      },
    );
}

export type DiscoveryRoutes = ReturnType<typeof discoveryRoutes>;

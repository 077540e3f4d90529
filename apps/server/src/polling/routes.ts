import { addressOf, type Locale } from "@usher/engine";
import { parseServerAddress, type ServerAddress, ServerIndex, statusSettingsSchema } from "@usher/importers";
import { Hono } from "hono";
import { z } from "zod";
import type { Core } from "../core.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { STATUS_LIMIT_MB } from "../imports/limits.ts";
import type { ImportsService } from "../imports/service.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { transferable } from "../threads/protocol.ts";
import { discoveryRoutes } from "./discovery-routes.ts";
import { messages } from "./messages.ts";
import { type Finding, readPoll, serverFinding, tiedServers } from "./read-poll.ts";
import type { PollingService } from "./service.ts";
import { type Target, targetsIn } from "./targets.ts";

const pushAnswerSchema = z.object({
  servers: z.array(z.object({ server: z.string(), features: z.int(), error: z.string().optional() })),
  ignored: z.array(z.string()).describe("Servers of the report that are not in the inventory"),
});

export type PushAnswer = z.output<typeof pushAnswerSchema>;

const seconds = z.string().regex(/^\d{1,9}(\.\d{1,3})?$/);
const pushQuery = statusSettingsSchema.extend({
  age: seconds.default("0").describe("Seconds since the poll began"),
  staleAfter: seconds.default("300").describe("Seconds after which the servers are unhealthy, unless pushed again"),
});

interface Needs extends Core {
  imports: Pick<ImportsService, "workers">;
  policy: Pick<PolicyService, "current">;
  live: Pick<LiveService, "applyPoll">;
  polling: PollingService;
}

interface Push {
  findings: [Target, Finding][];
  ignored: string[];
}

export function pollingRoutes(needs: Needs) {
  const { now, policy, live, polling } = needs;

  /** A named server takes whatever the text says, even that it is no report; otherwise the report names its own. */
  async function readPush(bytes: Buffer, named: ServerAddress | undefined, at: number, locale: Locale): Promise<Push> {
    const all = targetsIn(policy.current().pools);
    const targets = new ServerIndex(all);
    if (named) {
      const target = targets.find(named);
      if (!target) return { findings: [], ignored: [addressOf(named)] };
      return { findings: [[target, await readPoll(polling.workers, bytes, target, at)]], ignored: [] };
    }
    const push: Push = { findings: [], ignored: [] };
    const input = { body: bytes, locale, at, tied: tiedServers(all) };
    for (const server of await polling.workers.run("poll", input, { transfer: transferable(bytes) })) {
      const target = targets.find(server);
      if (target) push.findings.push([target, await serverFinding(server, target)]);
      else push.ignored.push(addressOf(server));
    }
    return push;
  }

  return new Hono<ApiEnv>().route("/", discoveryRoutes(needs)).post(
    "/polls",
    route({
      role: "editor",
      summary:
        "Take a status report as a poll of the inventory's servers; for any other manager, JSON: `{server, features: [{vendor, feature, total, inUse, checkouts: [{user, host, seats, id}]}]}`",
      query: pushQuery,
      bytes: "text/plain",
      limitMb: STATUS_LIMIT_MB,
      responses: {
        200: pushAnswerSchema,
        400: "MalformedJson",
        422: "NotAReport, InvalidInput, or UnknownServer: none of its servers is in the inventory",
      },
    }),
    async (c) => {
      const locale = localeOf(c);
      const query = c.req.valid("query");
      const at = now() - Math.round(Number(query.age) * 1000);
      const staleAfterMs = Math.round(Number(query.staleAfter) * 1000);
      const { findings, ignored } = await readPush(c.var.bytes, parseServerAddress(query.server ?? ""), at, locale);
      if (findings.length === 0) {
        throw new Problem(422, "UnknownServer", messages[locale].noKnownServer(ignored.slice(0, 5).join(", ")));
      }
      await live.applyPoll(
        findings.map(([target, finding]) => ({ server: addressOf(target), at, staleAfterMs, ...finding })),
      );
      const servers = findings.map(([target, finding]) => ({
        server: addressOf(target),
        ...("error" in finding ? { features: 0, error: finding.error[locale] } : { features: finding.features.length }),
      }));
      return c.json({ servers, ignored } satisfies PushAnswer, 200);
    },
  );
}

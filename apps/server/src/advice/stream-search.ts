import type { OnProgress } from "@usher/advice";
import { stream } from "hono/streaming";
import type { Logger } from "pino";
import { type ApiContext, localeOf } from "../http/context.ts";
import { Problem, type ProblemBody } from "../http/problem.ts";
import { messages } from "./messages.ts";

export const NDJSON = "application/x-ndjson";

/** Any number of `progress` lines, then one of the others. */
export type SearchLine<Answer> = { progress: number } | { answer: Answer } | { problem: ProblemBody };

/** Proxies drop a connection that falls silent. */
const HEARTBEAT_MS = 10_000;

/** A search lasts as long as its request, so nobody can cancel another's and no instance need know of it. */
export function streamSearch<Answer>(
  c: ApiContext,
  log: Logger,
  search: (onProgress: OnProgress) => Promise<Answer>,
): Response {
  c.header("Content-Type", NDJSON);
  c.header("X-Accel-Buffering", "no");
  return stream(c, async (body) => {
    const send = (line: SearchLine<Answer>): Promise<unknown> => body.writeln(JSON.stringify(line));
    let progress = 0;
    const heartbeat = setInterval(() => send({ progress }), HEARTBEAT_MS);
    try {
      const answer = await search((share) => {
        progress = share;
        void send({ progress });
      });
      await send({ answer });
    } catch (err) {
      if (!(err instanceof Problem)) log.error({ err }, "a search for advice failed");
      const problem = err instanceof Problem ? err : new Problem(500, "InternalError", messages[localeOf(c)].failed);
      await send({ problem: (await problem.toResponse().json()) as ProblemBody });
    } finally {
      clearInterval(heartbeat);
    }
  });
}

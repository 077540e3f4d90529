import type { Context } from "hono";
import { stream } from "hono/streaming";
import type { Logger } from "pino";
import { type ApiContext, localeOf } from "../http/context.ts";
import { Problem, type ProblemBody } from "../http/problem.ts";
import { messages } from "./messages.ts";
import type { Following } from "./service.ts";

const NDJSON = "application/x-ndjson";

/** Any number of `progress` and `found` lines, then one of the others. */
export type TaskLine<Answer, Found = unknown> =
  { progress: number; queued?: true } | { found: Found } | { answer: Answer } | { problem: ProblemBody };

/** For the declaration of a route that answers with `followTask`. */
export const FOLLOW_HEADERS = {
  Accept: `With ${NDJSON}: lines of \`{progress}\` and \`{found}\`, then \`{answer}\` or \`{problem}\``,
};

/** Proxies drop a connection that falls silent. */
const HEARTBEAT_MS = 10_000;

export function wantsLines(c: Pick<ApiContext, "req">): boolean {
  return c.req.header("Accept")?.includes(NDJSON) ?? false;
}

/**
 * Answers with a long task's result, which is a value or the bytes of its JSON, and with its progress too for a caller
 * that asks for lines. Closing the connection cancels it, so nobody can cancel another's and no instance need know of it.
 */
export async function followTask(
  c: Context,
  log: Logger,
  run: (following: Following) => Promise<object>,
  status: 200 | 201 = 200,
): Promise<Response> {
  const { signal } = c.req.raw;
  const jsonOf = (answer: object): Uint8Array<ArrayBuffer> =>
    answer instanceof Uint8Array ? (answer as Uint8Array<ArrayBuffer>) : Buffer.from(JSON.stringify(answer));
  if (!wantsLines(c)) {
    return c.body(jsonOf(await run({ signal })), status, { "Content-Type": "application/json" });
  }

  c.header("Content-Type", NDJSON);
  c.header("X-Accel-Buffering", "no");
  return stream(c, async (body) => {
    const send = (line: TaskLine<never>): Promise<unknown> => body.writeln(JSON.stringify(line));
    let latest: TaskLine<never> = { progress: 0, queued: true };
    const heartbeat = setInterval(() => send(latest), HEARTBEAT_MS);
    const onProgress = (progress: number): void => {
      latest = { progress };
      void send(latest);
    };
    void send(latest);
    try {
      const answer = await run({ signal, onProgress, onFound: (found) => void send({ found }) });
      clearInterval(heartbeat);
      for (const piece of ['{"answer":', jsonOf(answer), "}\n"]) await body.write(piece);
    } catch (err) {
      if (!(err instanceof Problem)) log.error({ err }, "a long task failed");
      const problem = err instanceof Problem ? err : new Problem(500, "InternalError", messages[localeOf(c)].failed);
      await send({ problem: (await problem.toResponse().json()) as ProblemBody });
    } finally {
      clearInterval(heartbeat);
    }
  });
}

import type { ErrorHandler } from "hono";
import { Counter } from "prom-client";
import type { Core } from "../core.ts";
import { isNulRefusal, storageFailure } from "../store/failures.ts";
import { type ApiContext, type ApiEnv, localeOf } from "./context.ts";
import { invalidInput } from "./input.ts";
import { messages } from "./messages.ts";
import { Problem, problem } from "./problem.ts";

/** In an outage every request fails alike, and a line for each would fill the disk. */
const QUIET_MS = 1000;

export function answerError({ log, metrics, now }: Core): ErrorHandler<ApiEnv> {
  const storageFailures = new Counter({
    name: "usher_storage_failures_total",
    help: "Requests refused because the store failed",
    registers: [metrics],
  });
  let quietUntil = 0;

  return (err, c) => {
    if (err instanceof Problem) return err.toResponse();
    const locale = localeOf(c);
    const text = messages[locale];
    if (isNulRefusal(err)) return invalidInput([{ path: "", message: text.nulCharacter }], locale).toResponse();

    const failure = storageFailure(err);
    const request = { err, method: c.req.method, path: c.req.path };
    if (!failure) {
      log.error(request, "a request failed");
      return problem(500, "InternalError", text.internal);
    }
    storageFailures.inc();
    if (now() >= quietUntil) {
      quietUntil = now() + QUIET_MS;
      log.error(request, "the store failed");
    }
    const detail = failure === "full" ? text.storageFull : text.storageUnavailable;
    return problem(503, "StorageUnavailable", detail, undefined, { "Retry-After": "5" });
  };
}

export function answerNotFound(c: ApiContext): Response {
  return problem(404, "NotFound", messages[localeOf(c)].notFound(`${c.req.method} ${c.req.path}`));
}

import type { ErrorHandler } from "hono";
import type { Logger } from "pino";
import { isNulRefusal, storageFailure } from "../store/failures.ts";
import { type ApiContext, type ApiEnv, localeOf } from "./context.ts";
import { invalidInput } from "./input.ts";
import { messages } from "./messages.ts";
import { Problem, problem } from "./problem.ts";

export function answerError(log: Logger): ErrorHandler<ApiEnv> {
  return (err, c) => {
    if (err instanceof Problem) return err.toResponse();
    const locale = localeOf(c);
    const text = messages[locale];
    if (isNulRefusal(err)) return invalidInput([{ path: "", message: text.nulCharacter }], locale).toResponse();

    const failure = storageFailure(err);
    log.error({ err, method: c.req.method, path: c.req.path }, failure ? "the store failed" : "a request failed");
    if (!failure) return problem(500, "InternalError", text.internal);
    const detail = failure === "full" ? text.storageFull : text.storageUnavailable;
    return problem(503, "StorageUnavailable", detail, undefined, { "Retry-After": "5" });
  };
}

export function answerNotFound(c: ApiContext): Response {
  return problem(404, "NotFound", messages[localeOf(c)].notFound(`${c.req.method} ${c.req.path}`));
}

import { textSchema } from "@usher/engine";
import { z } from "zod";
import type { Caller } from "../access/roles.ts";
import { type ApiContext, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { messages } from "./messages.ts";
import type { Write } from "./write.ts";

export const overrideQuery = z.object({
  override: textSchema.optional().describe("The reason for a change that breaks a check or denies everything"),
});

export const NEEDS_OVERRIDE = "NeedsOverride: the change breaks a check, or makes a rule deny everything";

/** The part of a context that every route has, whatever its body. */
type Asking = Pick<ApiContext, "env" | "req"> & { var: { caller: Caller } };

/** Who is writing, in which language, and with what excuse. */
export function writerOf(c: Asking): Pick<Write, "actor" | "locale" | "override"> {
  return { actor: c.var.caller.name, locale: localeOf(c), override: c.req.query("override")?.trim() || undefined };
}

export function etagOf(version: number | string): string {
  return `"${version}"`;
}

export function requireIfMatch(c: Asking): void {
  if (!c.req.header("If-Match")) throw new Problem(428, "PreconditionRequired", messages[localeOf(c)].ifMatchRequired);
}

/** Throws 412 if the request has an If-Match that does not name `etag`. */
export function honourIfMatch(c: Asking, etag: string, detail: string, current?: object): void {
  const header = c.req.header("If-Match");
  // A proxy that compresses answers marks their tags as weak, though they still name one version.
  const tags = header?.split(",").map((tag) => tag.trim().replace(/^W\//, ""));
  if (!tags || tags.includes("*") || tags.includes(etag)) return;
  throw new Problem(412, "PreconditionFailed", detail, { etag, current }, { ETag: etag });
}

import { textSchema } from "@usher/engine";
import { z } from "zod";
import type { Caller } from "../http/caller.ts";
import { type ApiContext, localeOf } from "../http/context.ts";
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

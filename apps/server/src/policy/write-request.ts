import { hash, subtle } from "node:crypto";
import { textSchema } from "@usher/engine";
import { z } from "zod";
import type { Caller } from "../http/caller.ts";
import { type CallContext, localeOf } from "../http/context.ts";
import type { Receipt } from "./revision.ts";
import type { Write } from "./write.ts";

export const overrideQuery = z.object({
  override: textSchema
    .optional()
    .describe("The reason for a change that breaks a check or denies everything, or an admin's for skipping approval"),
  covers: textSchema.optional().describe("From the refusal or the preview: the override then covers nothing else"),
});

export const KEY_HEADER = { "Idempotency-Key": "Optional: a repeat is saved once, and gets the first answer" };
export const REFUSALS = "NeedsOverride: it breaks a check, or makes a rule deny everything. NeedsApproval. ListInUse";

/** Each caller has keys of their own. */
export function writeKey(caller: Caller, key: string): string {
  return hash("sha256", `${caller.id} ${key}`, "base64url");
}

async function receiptFor(c: CallContext): Promise<Receipt | undefined> {
  const key = c.req.header("Idempotency-Key");
  if (!key) return undefined;
  // Unlike `hash`, this works off the main thread.
  const body = await subtle.digest("SHA-256", ((await c.var.receivedBody) ?? Buffer.alloc(0)) as Buffer<ArrayBuffer>);
  const request = `${c.req.method} ${c.req.path} ${Buffer.from(body).toString("hex")}`;
  return { key: writeKey(c.var.caller, key), requestDigest: hash("sha256", request, "base64url") };
}

export type Writer = Required<Pick<Write, "actor" | "locale" | "isAdmin">> & Pick<Write, "excuse" | "receipt">;

/** Who is writing, in which language, and with what excuse. Call it before the body is handed to a worker. */
export async function readWriter(c: CallContext): Promise<Writer> {
  const { name, role } = c.var.caller;
  const reason = c.req.query("override")?.trim();
  const excuse = reason ? { reason, covers: c.req.query("covers") } : undefined;
  return { actor: name, isAdmin: role === "admin", locale: localeOf(c), excuse, receipt: await receiptFor(c) };
}

import { type ApiContext, localeOf } from "./context.ts";
import { messages } from "./messages.ts";
import { Problem } from "./problem.ts";

type Asking = Pick<ApiContext, "env" | "req">;

export function etagOf(version: number | string): string {
  return `"${version}"`;
}

export function requireIfMatch(c: Asking, { allowsAny = true } = {}): void {
  const header = c.req.header("If-Match");
  if (header && (allowsAny || !header.includes("*"))) return;
  throw new Problem(428, "PreconditionRequired", messages[localeOf(c)].ifMatchRequired);
}

/** Throws 412 if the request has an If-Match that does not name `etag`. */
export function honourIfMatch(c: Asking, etag: string, detail: string, current?: object): void {
  const header = c.req.header("If-Match");
  // A proxy that compresses answers marks their tags as weak, though they still name one version.
  const tags = header?.split(",").map((tag) => tag.trim().replace(/^W\//, ""));
  if (!tags || tags.includes("*") || tags.includes(etag)) return;
  throw new Problem(412, "PreconditionFailed", detail, { etag, current }, { ETag: etag });
}

/** The number in an If-Match that names one numbered version. */
export function ifMatchVersion(c: Asking): number | undefined {
  const digits = /^(?:W\/)?"(\d{1,9})"$/.exec(c.req.header("If-Match")?.trim() ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

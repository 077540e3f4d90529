import { type FieldError, type Locale, validate } from "@usher/engine";
import type { z } from "zod";
import { type ApiContext, localeOf } from "./context.ts";
import { countValues, hasTooManyValues, MOST_VALUES } from "./count-values.ts";
import { MEGABYTE, makeRoom, SMALL_BODY } from "./large-bodies.ts";
import { messages } from "./messages.ts";
import { paced } from "./pace.ts";
import { Problem } from "./problem.ts";

const SLICE_BYTES = 1 << 18;
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function invalidInput(errors: readonly FieldError[], locale: Locale): Problem {
  return new Problem(422, "InvalidInput", messages[locale].invalid, { errors });
}

export function malformedJson(cause: string, locale: Locale): Problem {
  const message = messages[locale].malformedJson(cause);
  return new Problem(400, "MalformedJson", message, { errors: [{ path: "", message }] });
}

/** The value, or a thrown 422 that lists what is wrong with it. */
export function validated<T>(schema: z.ZodType<T>, input: unknown, locale: Locale): T {
  const result = validate(schema, input, locale);
  if (!result.ok) throw invalidInput(result.errors, locale);
  return result.value;
}

function tooManyValues(locale: Locale): Problem {
  return new Problem(413, "TooLarge", messages[locale].tooManyValues(MOST_VALUES));
}

/** For a body on its way to a worker, whose refusal might wait behind a long job. */
export async function requireFewValues(bytes: Uint8Array, locale: Locale): Promise<void> {
  if (bytes.length <= MOST_VALUES) return;
  let count = 0;
  for await (const slice of paced(Array(Math.ceil(bytes.length / SLICE_BYTES)).keys())) {
    // A cut can only hide a value, never add one.
    count += countValues(bytes.subarray(slice * SLICE_BYTES, (slice + 1) * SLICE_BYTES));
    if (count > MOST_VALUES) throw tooManyValues(locale);
  }
}

export function parseJson(bytes: Uint8Array, locale: Locale): unknown {
  if (hasTooManyValues(bytes)) throw tooManyValues(locale);
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw malformedJson(code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? messages[locale].notUtf8 : message, locale);
  }
}

/** The body, read once however many ask for it. Use this and not `c.req.json()`, which knows no limit. */
export function bodyOf(c: ApiContext, limitMb = 1): Promise<Buffer> {
  const body = c.get("receivedBody") ?? receiveBody(c, limitMb * MEGABYTE);
  c.set("receivedBody", body);
  return body;
}

/** Why a body of this size cannot be taken, if it cannot. */
function refuseSize(c: ApiContext, size: number, limit: number): Problem | undefined {
  if (size > limit) return new Problem(413, "TooLarge", messages[localeOf(c)].tooLarge(limit / MEGABYTE));
  if (size <= MEGABYTE || limit <= SMALL_BODY || makeRoom(c.env.outgoing, size)) return undefined;
  return new Problem(429, "TooManyUploads", messages[localeOf(c)].noRoom, undefined, { "Retry-After": "5" });
}

/** Reads Node's own stream: building a web stream for each request costs more than deciding an admission. */
function receiveBody(c: ApiContext, limit: number): Promise<Buffer> {
  const { incoming } = c.env;
  return new Promise((resolve, reject) => {
    const cutShort = (): void => reject(new Problem(400, "IncompleteBody", messages[localeOf(c)].bodyCutShort));
    if (incoming.destroyed) return cutShort();
    const length = incoming.headers["content-length"];
    let refusal = refuseSize(c, Number(length ?? 0), limit);
    if (refusal) return reject(refusal);

    // A known length is filled in place, which spares a large body a second copy and the pause to make it.
    const whole = length === undefined ? undefined : Buffer.allocUnsafe(Number(length));
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on("data", (chunk: Buffer) => {
      if (refusal) return;
      if (whole) chunk.copy(whole, size);
      else chunks.push(chunk);
      size += chunk.length;
      if (!whole) refusal = refuseSize(c, size, limit);
      if (refusal) reject(refusal);
    });
    incoming.on("end", () => refusal ?? resolve(whole ?? Buffer.concat(chunks.splice(0))));
    incoming.on("error", cutShort);
  });
}

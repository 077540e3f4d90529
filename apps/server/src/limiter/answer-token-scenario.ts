import type { Locale } from "@usher/engine";
import { runTokenScenario } from "@usher/limiter";
import { invalidInput, parseJson } from "../http/input.ts";

/** Bytes in and bytes out, so that a worker can do the parsing and printing of a large scenario too. */
export function answerTokenScenario({ body, locale }: { body: Uint8Array; locale: Locale }): Uint8Array<ArrayBuffer> {
  const run = runTokenScenario(parseJson(body, locale), locale);
  if (!run.ok) throw invalidInput(run.errors, locale);
  return new TextEncoder().encode(JSON.stringify(run.value));
}

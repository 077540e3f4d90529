import type { Locale } from "@usher/engine";
import { requireFewValues } from "../../http/input.ts";
import { runPaced } from "../../http/pace.ts";
import { Problem } from "../../http/problem.ts";
import { MOST_EDITS } from "../edits.ts";
import { messages } from "../messages.ts";
import { findLongList } from "./long-lists.ts";

/** Refuses a body of documents that cannot be valid, before anything is built of it. No list is longer than that of edits. */
export async function requireBounded(bytes: Uint8Array, locale: Locale): Promise<void> {
  if (bytes.length <= MOST_EDITS) return;
  const line = await runPaced(findLongList(bytes, MOST_EDITS));
  if (line !== undefined) throw new Problem(413, "TooLarge", messages[locale].listTooLong(line, MOST_EDITS));
  await requireFewValues(bytes, locale);
}

import { ok } from "node:assert";
import { besideRelease } from "../beside-release.ts";
import type { Figure } from "../harness.ts";
import { ask, type Serving, TEST_TOKENS } from "../product.ts";

/** Until the answer, and until a first one is sent ahead of it. A sizing warms the threads. */
async function timeSuggestions(usher: Serving, id: string): Promise<number[]> {
  await ask(usher, "POST", `/advice/pools?workload=${id}`, { target: { percentile: 95, waitMs: 0 } });
  const began = performance.now();
  const response = await fetch(`${usher.url}/api/v1/advice/rules?workload=${id}`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${TEST_TOKENS.admin}`,
      "Content-Type": "application/json",
      Accept: "application/x-ndjson",
    },
    body: "{}",
  });
  let [lines, firstSuggestion] = ["", Infinity];
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    lines += text;
    if (firstSuggestion === Infinity && lines.includes('"title":')) firstSuggestion = performance.now() - began;
  }
  const suggestions = performance.now() - began;
  ok(JSON.parse(lines.trim().split("\n").at(-1) as string).answer.suggestions.length > 0);
  return [suggestions, firstSuggestion];
}

export function run(): AsyncIterable<Figure> {
  return besideRelease(["All suggestions", "The first suggestion"], 7, timeSuggestions);
}

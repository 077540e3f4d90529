import type { Edit, Locale } from "@usher/engine";
import type { Core } from "../core.ts";
import { fromJsonLines, jsonInSlices } from "../http/large-json.ts";
import type { LiveService } from "../live/service.ts";
import { requireBounded } from "../policy/bodies/require-bounded.ts";
import type { FindingChanges } from "../policy/preview.ts";
import type { PolicyService } from "../policy/service.ts";
import { type PolicySupply, supplyPolicy } from "../threads/policy-supply.ts";
import { transferable } from "../threads/protocol.ts";
import { packPolledDates } from "./polled-dates.ts";
import { type AnalysisContext, isRecent, type tasks } from "./tasks.ts";

export interface Supplies {
  policy: PolicySupply;
}

/** Bytes in are a request's unparsed body, and bytes out the JSON of its answer. */
export interface AnalysisService {
  analyzeSet(body: Uint8Array, locale: Locale, signal?: AbortSignal): Promise<Uint8Array>;
  analyzeDraft(body: Uint8Array, locale: Locale): Promise<Uint8Array>;
  /** The stored set's findings, without witnesses and fixes. */
  savedFindings(locale: Locale): Promise<Uint8Array>;
  /** The findings that edits would bring to a revision, and those that they would settle. */
  compare(revision: number, edits: readonly Edit[], locale: Locale, signal?: AbortSignal): Promise<FindingChanges>;
}

export function startAnalysis({
  policy,
  live,
  config,
  threads,
  now,
}: Pick<Core, "config" | "threads" | "now"> & {
  policy: Pick<PolicyService, "current" | "documentsAt">;
  live: Pick<LiveService, "readSeats">;
}): AnalysisService {
  const supplies: Supplies = { policy: supplyPolicy({ at: policy.documentsAt }) };
  const drafts = threads.workers<typeof tasks>("analysis", "typing", supplies);
  const sets = threads.workers<typeof tasks>("analysis", "short", supplies);
  const saved = new Map<Locale, AnalysisContext & { answer: Promise<Uint8Array> }>();

  async function context(locale: Locale): Promise<AnalysisContext> {
    const polledDates = await live.readSeats(({ state }) => packPolledDates(state));
    const { timeZone, hookTimeoutMs } = config;
    return { revision: policy.current().revision, now: now(), timeZone, hookTimeoutMs, locale, polledDates };
  }

  return {
    async analyzeSet(body, locale, signal) {
      await requireBounded(body, locale);
      return sets.run("given", { ...(await context(locale)), body }, { signal, transfer: transferable(body) });
    },
    async analyzeDraft(body, locale) {
      await requireBounded(body, locale);
      return drafts.run("draft", { ...(await context(locale)), body }, { transfer: transferable(body) });
    },
    async savedFindings(locale) {
      const wanted = await context(locale);
      const kept = saved.get(locale);
      if (kept && isRecent(kept, wanted)) return kept.answer;
      const answer = sets.run("saved", wanted, { cacheKey: "findings" });
      saved.set(locale, { ...wanted, answer });
      answer.catch(() => saved.delete(locale));
      return answer;
    },
    async compare(revision, edits, locale, signal) {
      const body = await jsonInSlices({ edits });
      const options = { signal, transfer: transferable(body), cacheKey: "findings" };
      return fromJsonLines(await sets.run("compare", { ...(await context(locale)), revision, body }, options));
    },
  };
}

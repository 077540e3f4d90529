import type { Edit, Locale } from "@usher/engine";
import type { Core } from "../core.ts";
import { fromJsonLines, jsonInSlices } from "../http/large-json.ts";
import { requireBounded } from "../policy/bodies/require-bounded.ts";
import type { FindingChanges } from "../policy/preview.ts";
import type { PolicyService } from "../policy/service.ts";
import { type PolicySupply, supplyPolicy } from "../threads/policy-supply.ts";
import { transferable } from "../threads/protocol.ts";
import { WorkerPool } from "../threads/worker-pool.ts";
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
  close(): Promise<void>;
}

const MINUTE_MS = 60_000;

export async function startAnalysis({
  policy,
  config,
  now,
}: Pick<Core, "config" | "now"> & {
  policy: Pick<PolicyService, "current" | "documentsAt">;
}): Promise<AnalysisService> {
  const startPool = (waiting: number, idleMs: number): WorkerPool<typeof tasks, Supplies> =>
    new WorkerPool("analysis", { workers: 1, waiting, idleMs }, { policy: supplyPolicy({ at: policy.documentsAt }) });
  // Apart, so that typing in the editor never waits for the analysis of a whole set.
  const [drafts, sets] = [startPool(100, 30 * MINUTE_MS), startPool(16, 5 * MINUTE_MS)];
  const saved = new Map<Locale, AnalysisContext & { answer: Promise<Uint8Array> }>();

  function context(locale: Locale): AnalysisContext {
    const { timeZone, hookTimeoutMs } = config;
    return { revision: policy.current().revision, now: now(), timeZone, hookTimeoutMs, locale };
  }

  return {
    async analyzeSet(body, locale, signal) {
      await requireBounded(body, locale);
      return sets.run("given", { ...context(locale), body }, { signal, transfer: transferable(body) });
    },
    async analyzeDraft(body, locale) {
      await requireBounded(body, locale);
      return drafts.run("draft", { ...context(locale), body }, { transfer: transferable(body) });
    },
    savedFindings(locale) {
      const wanted = context(locale);
      const kept = saved.get(locale);
      if (kept && isRecent(kept, wanted)) return kept.answer;
      const answer = sets.run("saved", wanted);
      saved.set(locale, { ...wanted, answer });
      answer.catch(() => saved.delete(locale));
      return answer;
    },
    async compare(revision, edits, locale, signal) {
      const body = await jsonInSlices({ edits });
      const options = { signal, transfer: transferable(body) };
      return fromJsonLines(await sets.run("compare", { ...context(locale), revision, body }, options));
    },
    async close() {
      await Promise.all([drafts.close(), sets.close()]);
    },
  };
}

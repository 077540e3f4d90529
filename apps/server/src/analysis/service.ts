import type { Analysis } from "@usher/analysis";
import type { Locale, Pool } from "@usher/engine";
import type { Draft, RuleBook } from "@usher/simulator";
import type { Core } from "../core.ts";
import type { PolicyService } from "../policy/service.ts";
import { transferable } from "../threads/protocol.ts";
import { type RuleBookSupply, supplyRuleBook } from "../threads/rule-book.ts";
import { WorkerPool } from "../threads/worker-pool.ts";
import type { Setting, tasks } from "./tasks.ts";

export interface Supplies {
  ruleBook: RuleBookSupply;
  pools(revision: number): Promise<readonly Pool[]>;
}

export interface AnalysisService {
  /** From the unparsed body of a request to the JSON of its answer. */
  analyzeBody(body: Uint8Array, locale: Locale, signal?: AbortSignal): Promise<string>;
  analyzeSet(set: RuleBook & { pools: readonly Pool[] }, locale: Locale, signal?: AbortSignal): Promise<Analysis>;
  analyzeDraft(draft: Draft, locale: Locale): Promise<Analysis>;
  /** The JSON of the stored set's findings, without witnesses and fixes. */
  savedFindings(locale: Locale): Promise<string>;
  close(): Promise<void>;
}

const MINUTE_MS = 60_000;

export async function startAnalysis({
  policy,
  config,
  now,
}: Pick<Core, "config" | "now"> & { policy: Pick<PolicyService, "current" | "at"> }): Promise<AnalysisService> {
  const supplies: Supplies = {
    ruleBook: supplyRuleBook(policy),
    pools: async (revision) => (await policy.at(revision))?.pools ?? [],
  };
  // Apart, so that typing in the editor never waits for the analysis of a whole set.
  const drafts = new WorkerPool<typeof tasks, Supplies>(
    "analysis",
    { workers: 1, waiting: 100, idleMs: 30 * MINUTE_MS },
    supplies,
  );
  const sets = new WorkerPool<typeof tasks, Supplies>(
    "analysis",
    { workers: 1, waiting: 16, idleMs: 5 * MINUTE_MS },
    supplies,
  );
  const saved = new Map<Locale, Setting & { answer: Promise<string> }>();

  function setting(locale: Locale): Setting {
    const { timeZone, hookTimeoutMs } = config;
    return { revision: policy.current().revision, now: now(), timeZone, hookTimeoutMs, locale };
  }

  function analyzeBody(body: Uint8Array, locale: Locale, signal?: AbortSignal): Promise<string> {
    return sets.run("given", { ...setting(locale), body }, { signal, transfer: transferable(body) });
  }

  return {
    analyzeBody,
    analyzeSet: async ({ rules, reservations, pools }, locale, signal) =>
      JSON.parse(await analyzeBody(Buffer.from(JSON.stringify({ rules, reservations, pools })), locale, signal)),
    analyzeDraft: (draft, locale) => drafts.run("draft", { ...setting(locale), draft }),
    savedFindings(locale) {
      const wanted = setting(locale);
      const kept = saved.get(locale);
      // Findings change with the clock too, as rules expire.
      if (kept?.revision === wanted.revision && wanted.now - kept.now < MINUTE_MS) return kept.answer;
      const answer = sets.run("saved", wanted);
      saved.set(locale, { ...wanted, answer });
      answer.catch(() => saved.delete(locale));
      return answer;
    },
    async close() {
      await Promise.all([drafts.close(), sets.close()]);
    },
  };
}

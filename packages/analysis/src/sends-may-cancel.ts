import { addressOf, groupBy, type ListValues, type Pool, type Rule, testsServer } from "@usher/engine";
import { isCoherent } from "./coherence.ts";
import { serversNamed } from "./known-pools.ts";
import { all, any, type Formula } from "./logic/formula.ts";
import { Solver } from "./logic/solver.ts";
import { conditionFormula } from "./meaning.ts";
import type { Pass } from "./variables.ts";

/** One `SendTo`, with the servers of the pool that it names. */
type Sending = { rule: Rule; to: string };

/** False where it is proven that no request matches a rule of each set, even in the passes of different servers. */
function mayMeet(some: Sending[], others: Sending[], lists: ListValues): boolean {
  const matchesOne = (sendings: Sending[], pass: Pass): Formula =>
    any(sendings.map(({ rule }) => conditionFormula(rule.when, lists, pass)));
  const solver = new Solver((model) => isCoherent(model, undefined));
  return solver.solve(all([matchesOne(some, 0), matchesOne(others, 1)])) !== "impossible";
}

/**
 * Whether a request may match two of the rules that send it to different servers. They then cancel each other, and
 * still end the pass. Rules of different priorities can meet only if one of them tells servers apart.
 */
export function sendsMayCancel(rules: readonly Rule[], pool: Pool, lists: ListValues): boolean {
  const sendings = rules.flatMap((rule) =>
    rule.then.flatMap(({ kind, params }): Sending[] => {
      const to = kind === "SendTo" && serversNamed(pool, params.target).map(addressOf).join();
      return to ? [{ rule, to }] : [];
    }),
  );
  const byServer = sendings.filter(({ rule }) => testsServer(rule.when));
  return [...groupBy(sendings, ({ rule }) => rule.priority).values()].some((level) => {
    const rivals = [...groupBy(new Set([...level, ...byServer]), ({ to }) => to).values()];
    return rivals.some((alike, index) => index > 0 && mayMeet(alike, rivals.slice(0, index).flat(), lists));
  });
}

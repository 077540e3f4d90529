import { byRunningOrder, type Rule, testsServer } from "@usher/engine";

export interface PeerRule {
  rule: Rule;
  rank: number;
  readsServer: boolean;
  denies: boolean;
  /** Every pool of the workloads has every target. */
  endsPass: boolean;
}

export function peerRules(rules: readonly Rule[]): PeerRule[] {
  return rules.toSorted(byRunningOrder).map((rule, rank) => ({
    rule,
    rank,
    readsServer: testsServer(rule.when),
    denies: rule.then.some(({ kind }) => kind === "Deny"),
    endsPass: rule.then.some(({ kind }) => kind === "Deny" || kind === "SendTo"),
  }));
}

/**
 * The two steps round any peer's evaluator, all passes at once: bit 0 is the pass with no server, bit n that of server n.
 * `passesOf` says in which of the open passes a rule holds.
 */
export function runPeerPasses<Entry extends PeerRule>(
  entries: readonly Entry[],
  serverCount: number,
  passesOf: (entry: Entry, open: number) => number,
): string[] {
  const [first, later]: [string[], string[]] = [[], []];
  let open = (2 << serverCount) - 1;
  let ending = 0;
  let priority = -1;
  let isDenied = false;
  for (const entry of entries) {
    if (entry.rule.priority !== priority) {
      open &= ~ending;
      if (open === 0) break;
      priority = entry.rule.priority;
    }
    const passes = passesOf(entry, open);
    if (passes === 0) continue;
    if (passes & 1) first.push(entry.rule.id);
    if (passes > 1) later.push(entry.rule.id);
    if (entry.endsPass) ending |= passes;
    if (entry.denies && passes & 1) isDenied = true;
  }
  return isDenied ? first : later;
}

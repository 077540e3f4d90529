import { CANDIDATE, type Pool, type SeatRequest, serverSchema } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import type { Witness } from "../finding.ts";
import { serversNamed } from "../known-pools.ts";
import { all, type Formula, not } from "../logic/formula.ts";
import { mayMeet, type RuleFacts } from "../rule-facts.ts";
import { factVariable, isOneOf, PASSES, type Pass } from "../variables.ts";
import { findWitness } from "../witness/find-witness.ts";
import { type Clash, clashesIn, isShown, possibleClashes } from "./clashes.ts";
import type { ClosedPools } from "./closed-pools.ts";

/** A rule that clashes with hundreds of others needs the same repair as one that clashes with three. */
const MAX_PARTNERS = 3;
const MAX_OPEN_QUESTIONS = 3;
const MOCK_SERVER = { port: 27_000, total: 10 };

function mockPool({ target, otherTarget }: Clash, { vendor, feature }: SeatRequest): Pool {
  const named = [target, otherTarget ?? CANDIDATE].filter((name) => name !== CANDIDATE);
  const servers = [...named, "other.example.com"].map((name) => {
    const [, host, port] = /^(.*?)(?::(\d+))?$/.exec(name) ?? [];
    return serverSchema.parse({ ...MOCK_SERVER, host, ...(port && { port: Number(port) }) });
  });
  return { vendor, feature, servers: [...new Map(servers.map((server) => [server.id, server])).values()] };
}

/** The ways in which both actions could meet: in one server's pass, or in two. */
function* meetings(analyser: Analyser, clash: Clash): Generator<{ formula: Formula; passes: readonly Pass[] }> {
  const { code, sender, target, other, otherTarget } = clash;
  const { inventory } = analyser;
  const inPool = inventory.remembered(`${code} ${target} ${otherTarget}`, (pool) => clashesIn(clash, pool));
  const isTarget = (pass: Pass): Formula => {
    if (otherTarget !== CANDIDATE || inventory.pools.length === 0) return all([]);
    return isOneOf(
      factVariable("serverId", pass),
      inventory.pools.flatMap((pool) => serversNamed(pool, target)).map(({ id }) => id),
    );
  };
  const isBypass = code === "SendBypassesGuard";
  const gap = other.rule.priority - sender.rule.priority;
  if (isBypass || gap <= 0) {
    yield {
      formula: all([inPool, sender.matches, other.matches, isTarget(0)]),
      passes: sender.readsServer || other.readsServer ? [0] : [],
    };
  }
  if (!isBypass && sender.readsServer && (other.readsServer || gap > 0)) {
    const leavesItOpen = gap > 0 ? not(sender.matchesElsewhere()) : all([]);
    yield {
      formula: all([inPool, sender.matches, other.matchesElsewhere(), leavesItOpen, isTarget(1)]),
      passes: PASSES,
    };
  }
}

function witnessClash(analyser: Analyser, closedPools: ClosedPools, clash: Clash): Witness | "impossible" | "gaveUp" {
  let answer: "impossible" | "gaveUp" = "impossible";
  const isReached = closedPools.mayReach(clash.sender.rule.priority);
  for (const { formula, passes } of meetings(analyser, clash)) {
    const found = findWitness(analyser, {
      formula: all([formula, isReached]),
      passes,
      rules: [...new Set([clash.sender.rule, clash.other.rule])],
      mockPool: (request) => mockPool(clash, request),
      isShownBy: (trace, pool) => clashesIn(clash, pool) && isShown(clash, trace, pool),
    });
    if (typeof found === "object") return found;
    if (found === "gaveUp") answer = found;
  }
  return answer;
}

function report(analyser: Analyser, { code, sender, target, other, otherTarget }: Clash, witness: Witness): void {
  const { words } = analyser;
  const [first, second] = [sender.rule, other.rule];
  const details = { causes: [second.id], witness };
  if (code === "ConflictingSend") {
    analyser.report(code, first, words.conflictingSend(first.id, target, second.id, otherTarget as string), details);
  } else if (code === "SendToKeptOff") {
    analyser.report(code, first, words.sendToKeptOff(first.id, target, second.id), details);
  } else {
    // Rules of one priority all run, so either can move to the other's. A draft moves, since it is the one at hand.
    const [moved, priority] =
      analyser.input.focus?.id === first.id ? [first, second.priority] : [second, first.priority];
    const fix = { label: words.setPriority(moved.id, priority), rule: { ...moved, priority } };
    analyser.report(
      code,
      first,
      words.bypassesGuard(first.id, second.id, otherTarget ? { keepOff: target } : other.denies ? "deny" : "holdBack"),
      { ...details, fix },
    );
  }
}

/** Reports each kind of clash among `pairs` of a sender and another rule, up to a few; all concern `subject`. */
export function checkConflicts(
  analyser: Analyser,
  closedPools: ClosedPools,
  subject: RuleFacts,
  pairs: Iterable<[sender: RuleFacts, other: RuleFacts]>,
): void {
  const found = { ConflictingSend: 0, SendToKeptOff: 0, SendBypassesGuard: 0 };
  let openQuestions = 0;
  for (const [sender, other] of pairs) {
    if (sender.denies || !mayMeet(sender, other)) continue;
    const shown = new Set<Clash["code"]>();
    for (const clash of possibleClashes(sender, other)) {
      if (shown.has(clash.code) || found[clash.code] >= MAX_PARTNERS) continue;
      const witness = witnessClash(analyser, closedPools, clash);
      if (typeof witness === "object") {
        report(analyser, clash, witness);
        shown.add(clash.code);
        found[clash.code]++;
      } else if (witness === "gaveUp") {
        analyser.undecided.add(subject.rule.id);
        if (++openQuestions >= MAX_OPEN_QUESTIONS) return;
      }
    }
  }
}

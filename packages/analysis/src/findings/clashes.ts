import { addressOf, CANDIDATE, type Pool, type Rule, type RuleTrace, type Trace } from "@usher/engine";
import { serversNamed } from "../known-pools.ts";
import type { RuleFacts } from "../rule-facts.ts";

/** A `SendTo` of one rule, against an action of the same or another rule. */
export interface Clash {
  code: "ConflictingSend" | "SendToKeptOff" | "SendBypassesGuard";
  sender: RuleFacts;
  target: string;
  other: RuleFacts;
  /** The other action's target; none for a `Deny`, a `Wait` or a `Limit`. */
  otherTarget: string | undefined;
}

function withoutPort(target: string): string {
  return target.replace(/:\d+$/, "");
}

/** The clashes that two rules could have, going by their actions and priorities alone. */
export function* possibleClashes(sender: RuleFacts, other: RuleFacts): Generator<Clash> {
  const runsLater = other.rule.priority > sender.rule.priority;
  // A later rule is still reached in the passes of the servers that the sender does not match.
  const mayBothAct = !runsLater || sender.readsServer;
  const comesAfter = runsLater || (other.rule.priority === sender.rule.priority && other.rule.id >= sender.rule.id);
  for (const target of sender.sendTo) {
    const pair = { sender, target, other };
    for (const otherTarget of mayBothAct && comesAfter ? other.sendTo : []) {
      if (otherTarget !== target) yield { code: "ConflictingSend", ...pair, otherTarget };
    }
    for (const otherTarget of other.keepOff) {
      if (otherTarget !== CANDIDATE && withoutPort(otherTarget) !== withoutPort(target)) continue;
      if (mayBothAct) yield { code: "SendToKeptOff", ...pair, otherTarget };
      if (runsLater) yield { code: "SendBypassesGuard", ...pair, otherTarget };
    }
    if (runsLater && (other.denies || other.holdsBack))
      yield { code: "SendBypassesGuard", ...pair, otherTarget: undefined };
  }
}

/** Whether the two targets clash in this pool. */
export function clashesIn({ code, target, otherTarget }: Clash, pool: Pool): boolean {
  const sent = serversNamed(pool, target);
  if (sent.length === 0 || otherTarget === undefined || otherTarget === CANDIDATE) return sent.length > 0;
  const others = serversNamed(pool, otherTarget);
  const shared = sent.filter((server) => others.includes(server));
  if (code === "ConflictingSend") return others.length > 0 && shared.length === 0;
  return code === "SendToKeptOff" ? shared.length === sent.length : shared.length > 0;
}

/** Whether the engine's explanation of a request shows the clash. */
export function isShown({ code, sender, target, other, otherTarget }: Clash, trace: Trace, pool: Pool): boolean {
  const traceOf = ({ id }: Rule): RuleTrace => trace.rules.find((rule) => rule.id === id) as RuleTrace;
  if (traceOf(sender.rule).status !== "matched") return false;
  const { status, matchedOn, conditions } = traceOf(other.rule);
  const sent = serversNamed(pool, target);
  const actedOn = (server: Pool["servers"][number]): boolean =>
    status === "matched" && (otherTarget !== CANDIDATE || (matchedOn?.includes(addressOf(server)) ?? true));
  if (code !== "SendBypassesGuard") return sent.every(actedOn);

  const root = conditions[0];
  const isTrueOn = (index: number): boolean => (root?.byServer?.[index] ?? root)?.truth === "true";
  const wouldActOn = (server: Pool["servers"][number]): boolean =>
    otherTarget === CANDIDATE
      ? isTrueOn(pool.servers.indexOf(server))
      : pool.servers.some((_, index) => isTrueOn(index));
  return status !== "inactive" && sent.some((server) => wouldActOn(server) && !actedOn(server));
}

import { type Compare, comparesOf, FIXED_FACTS, parseAddress, type SeatRequest } from "@usher/engine";
import { possibleMatches } from "../possible-matches.ts";
import type { Blocker } from "../reasons.ts";
import type { LiveView } from "../state/commit-group.ts";

const testsNetwork = ({ op }: Compare): boolean => op === "inNetwork";

const networkRules = possibleMatches(
  ({ when }) => [...comparesOf(when)].some(({ compare }) => testsNetwork(compare)),
  (compare) => FIXED_FACTS.includes(compare.fact) && !testsNetwork(compare),
);

/** A rule that cannot be judged because the hook could not look the host up. The job must wait rather than slip past it. */
export function addressBlocker({ inForce, now }: LiveView, requests: readonly SeatRequest[]): Blocker | undefined {
  for (const request of requests) {
    const { clientAddress, clientHost: host } = request;
    if (clientAddress !== undefined || parseAddress(host) !== undefined) continue;
    const [ruleId] = networkRules(inForce.policy, request, now);
    if (ruleId !== undefined) return { code: "AddressUnknown", ruleId, host };
  }
  return undefined;
}

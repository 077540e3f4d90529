import {
  type Compare,
  comparesOf,
  FIXED_FACTS,
  NO_POOL,
  type Policy,
  parseAddress,
  type SeatRequest,
} from "@usher/engine";
import { possibleMatches } from "../possible-matches.ts";

const testsNetwork = ({ op }: Compare): boolean => op === "inNetwork";

const networkRules = possibleMatches(
  ({ when }) => [...comparesOf(when)].some(({ compare }) => testsNetwork(compare)),
  (compare) => FIXED_FACTS.includes(compare.fact) && !testsNetwork(compare),
);

/** A rule that cannot be judged because the hook could not look the host up. The job must wait rather than slip past it. */
export function ruleNeedingAddress(policy: Policy, request: SeatRequest, now: number): string | undefined {
  if (request.clientAddress !== undefined || parseAddress(request.clientHost) !== undefined) return undefined;
  return networkRules(policy, request, NO_POOL, now)[0];
}

import {
  type ConditionTrace,
  catalogWording,
  type Day,
  FACTS,
  type FactName,
  type FactValue,
  type Locale,
  serverNamer,
  type Trace,
  type Truth,
  UNCOUNTED,
} from "@usher/engine";
import { messages } from "./messages.ts";

export interface ConditionResult {
  result: boolean | "unknown";
  /** The value that a comparison saw, in words; for a server fact, one for each server. */
  seen?: string;
}

/** By dotted path, such as `when.items.0`. */
export type ConditionResults = ReadonlyMap<string, ConditionResult>;

/** A condition on servers counts as true if it was true of any. */
export function overallTruth({ truth, byServer }: ConditionTrace): Truth {
  if (byServer === undefined) return truth;
  return (["true", "false"] as const).find((wanted) => byServer.some((each) => each.truth === wanted)) ?? "unknown";
}

export function describeSeen(fact: FactName, seen: FactValue | undefined, locale: Locale): string {
  const wording = catalogWording[locale];
  if (seen === undefined) return messages[locale].notKnown;
  if (typeof seen === "boolean") return seen ? wording.yes : wording.no;
  if (typeof seen === "number") {
    const { range, unit = "" } = FACTS[fact];
    if (range?.whole)
      return seen > UNCOUNTED / 2 && fact !== "seatsRequested" ? messages[locale].uncounted : String(seen);
    // Not rounded up, or 94.999 would seem to have failed "at least 95".
    return `${Math.floor(seen * 100 + 1e-9) / 100}${unit}`;
  }
  if (seen.length === 0) return messages[locale].blank;
  if (typeof seen !== "string") return seen.join(", ");
  return fact === "dayOfWeek" ? wording.days[seen as Day] : seen;
}

/** The brief names of a trace's servers, in order. */
export function serverNamesOf({ servers }: Trace): string[] {
  const addresses = servers.map(({ server }) => server);
  return addresses.map(serverNamer(addresses));
}

export function conditionResults(
  conditions: readonly ConditionTrace[],
  serverNames: readonly string[],
  locale: Locale,
): ConditionResults {
  function seenBy(node: ConditionTrace): string | undefined {
    if (node.type !== "compare") return undefined;
    const perServer = node.byServer?.map(
      ({ seen }, at) => `${serverNames[at]}: ${describeSeen(node.fact, seen, locale)}`,
    );
    return perServer?.join(", ") ?? describeSeen(node.fact, node.seen, locale);
  }
  return new Map(
    conditions.map((node) => {
      const truth = overallTruth(node);
      return [node.path, { result: truth === "unknown" ? truth : truth === "true", seen: seenBy(node) }];
    }),
  );
}

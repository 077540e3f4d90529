import type { Locale } from "@usher/engine";
import { messages } from "../messages.ts";
import type { ImportedHistory } from "./history.ts";

/** Gives outside requests whose user has no job in the files the groups that `lookUp` knows of. */
export async function addDesktopGroups(
  history: ImportedHistory,
  lookUp: (users: string[]) => Promise<ReadonlyMap<string, string[]>>,
  locale: Locale,
): Promise<void> {
  const { requests, source } = history;
  const strangers = requests.filter(({ outside, groups, user }) => outside && !groups && user !== "");
  if (strangers.length === 0) return;
  const users = [...new Set(strangers.map(({ user }) => user))];
  const found = await lookUp(users);
  if (found.size === 0) return;
  for (const request of strangers) request.groups = found.get(request.user);
  const wording = messages[locale];
  source.assumed.push(wording.assumedGroups(found.size, users.length));
  // Jobs that record no groups still lack them.
  if (source.outside < source.requests) return;
  history.missingFacts = history.missingFacts.filter((fact) => fact !== "userGroups");
  const missing = history.missingFacts.map((fact) => wording.facts[fact]);
  history.warnings = history.warnings.flatMap((warning) => {
    if (warning.code !== "MissingFacts") return warning;
    return missing.length > 0 ? { ...warning, message: wording.missingFacts(missing) } : [];
  });
}

import type { LicenceManager } from "@usher/engine";
import { licenceVariable } from "@usher/importers/licence-variable";

type Grant = { server: string; vendor: string; manager?: LicenceManager; triad?: string[] };

/** `NAME=value` for each vendor that can be steered. A vendor's features may be on several servers, which makes its value a search path. */
export function licenceVariables(grants: Grant[], ownNames: Record<string, string>): string[] {
  const paths = new Map<string, Set<string>>();
  for (const { server, vendor, manager, triad } of grants) {
    const name = (Object.hasOwn(ownNames, vendor) && ownNames[vendor]) || licenceVariable(manager, vendor);
    if (name === undefined) continue;
    paths.set(name, (paths.get(name) ?? new Set<string>()).add((triad ?? [server]).map(portAtHost).join(",")));
  }
  return Array.from(paths, ([name, path]) => `${name}=${[...path].join(":")}`);
}

function portAtHost(server: string): string {
  // The value travels through a job's comment and a shell script, where these would end it.
  if (/[\s{}]/.test(server)) throw new Error(`The server "${server}" cannot be named in a licence variable.`);
  return server.replace(/^(.*):(\d+)$/, "$2@$1");
}

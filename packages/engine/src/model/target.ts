import { addressOf, type ServerState } from "./pool.ts";
import type { Action } from "./rule.ts";

/** In `Prefer` and `KeepOff`: the server whose pass is running. */
export const CANDIDATE = "@candidate";

/** Turns a licence path's `27000@host` into `host:27000`, and a triad's into its first member. */
export function normaliseTarget(text: string): string {
  return text.trim().replace(/^(\d+)@([^,]+)(,.*)?$/, "$2:$1");
}

/** The targets that name a server, in lower case. */
export function targetKeysOf(server: Pick<ServerState, "host" | "port">): [address: string, host: string] {
  return [addressOf(server).toLowerCase(), server.host.toLowerCase()];
}

/** Every target that an action names, with its dotted path inside the action. */
export function targetsOf(action: Action): { target: string; path: string }[] {
  if ("servers" in action.params) {
    return action.params.servers.map((step, index) =>
      typeof step === "string"
        ? { target: step, path: `params.servers.${index}` }
        : { target: step.target, path: `params.servers.${index}.target` },
    );
  }
  return "target" in action.params ? [{ target: action.params.target, path: "params.target" }] : [];
}

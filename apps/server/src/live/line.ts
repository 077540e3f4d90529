import type { CatchUpDeps } from "../access/catch-up.ts";
import { accessRecheck, requireToken } from "../access/gate.ts";
import type { ApiContext } from "../http/context.ts";
import { hangUpSignal } from "./hold.ts";
import type { Operation } from "./state/commit-group.ts";

/** A caller's connection, for a call that may have to wait. */
export interface Line {
  /** Aborts when the caller disconnects. It is asked for only if there is a wait. */
  hangUp(): AbortSignal;
  /** The operation, which fails with a 401 if the caller's token has been revoked by the time that it runs. */
  guard<Result>(operation: Operation<Result>): Operation<Result>;
  /** Rejects, with the answer to give, if the caller has lost its access while it waited. */
  recheck(): Promise<void>;
}

export function linesFor(deps: CatchUpDeps): (c: ApiContext) => Line {
  const recheck = accessRecheck(deps);
  return (c) => ({
    hangUp: () => hangUpSignal(c),
    guard: (operation) => (group) => {
      requireToken(deps, c);
      return operation(group);
    },
    recheck: () => recheck(c),
  });
}

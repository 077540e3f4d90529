import type { Policy } from "../decide/policy.ts";
import type { Verdict } from "../jobs/events.ts";
import { unpackSituation } from "../ledger/packed-situation.ts";
import type { Decision } from "../model/decision.ts";
import type { PoolName, ServerState } from "../model/pool.ts";
import { drawnRequest, type SeatRequest } from "../model/request.ts";
import { explain } from "./explain.ts";
import type { ServerFate, ServerTrace, Trace } from "./trace.ts";

/** A pool's servers as the inventory had them, in order. */
type ServersOf = (pool: PoolName) => readonly Omit<ServerState, "total">[] | undefined;

const RULED_OUT: readonly ServerFate[] = ["unhealthy", "full", "keptOff", "notSentTo", "denied"];

/** The answer as one drawn pool took part in it. Nothing where another pool refused: it then speaks for itself. */
function answerIn(feature: string, decision: Decision): Decision | undefined {
  if (decision.outcome !== "Admitted")
    return decision.drawnOn === feature ? { ...decision, drawnOn: undefined } : undefined;
  const part = decision.drawn?.find((each) => each.feature === feature);
  return part && { ...decision, serverIndex: part.serverIndex, reservationId: part.reservationId, drawn: undefined };
}

function blameDrawn(own: ServerTrace, { drawnOn }: Decision, drawn: readonly Trace[]): ServerTrace {
  if (own.fate === "chosen" || RULED_OUT.includes(own.fate)) return own;
  const address = own.server.toLowerCase();
  const blamed = drawn.find(({ request, servers }) => {
    const there = servers.find(({ server }) => server.toLowerCase() === address);
    return request.feature === drawnOn || there === undefined || RULED_OUT.includes(there.fate);
  });
  return blamed ? { ...own, fate: "drawn", ruleId: undefined, drawnOn: blamed.request.feature } : own;
}

/** Says why a request got the answer that it was given, from what was kept of that moment. */
export function explainVerdict(
  policy: Policy,
  request: SeatRequest,
  { decision, situation: packed }: Pick<Verdict, "decision" | "situation">,
  serversOf: ServersOf,
  now: number,
): Trace {
  function explainIn(asked: SeatRequest, kept: typeof packed, answered: Decision | undefined): Trace {
    const servers = serversOf(asked);
    return explain(policy, asked, kept && servers && unpackSituation(policy, asked, kept, servers), now, answered);
  }

  const trace = explainIn(request, packed, decision);
  const drawn = packed?.drawn?.map((kept) =>
    explainIn(drawnRequest(request, kept.feature, kept.seats), kept, answerIn(kept.feature, decision)),
  );
  if (drawn === undefined) return trace;
  const builtIns = decision.drawnOn === undefined ? trace.builtIns : [];
  return { ...trace, builtIns, servers: trace.servers.map((own) => blameDrawn(own, decision, drawn)), drawn };
}

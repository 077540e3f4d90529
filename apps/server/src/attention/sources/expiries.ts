import { addressOf, EXPIRY_WARNING_MS, type Locale, type Pool, poolLabel, type Server } from "@usher/engine";
import { paced } from "../../http/pace.ts";
import type { LiveView } from "../../live/state/commit-group.ts";
import type { LiveState } from "../../live/state/live-state.ts";
import { serverKey } from "../../live/state/observation.ts";
import type { Cause } from "../item.ts";
import { messages } from "../messages.ts";
import { poolPath } from "./servers.ts";

interface Dated {
  server: Server;
  date: string;
}

const keyOf = ({ server, date }: Dated): string => `${serverKey(server)} ${date}`;

function datesOf(servers: readonly Server[]): Dated[] {
  return servers.flatMap((server) => server.expiries?.map(({ date }) => ({ server, date })) ?? []);
}

/** A component's dates are its suite's to tell, also those that polls have shown the suite to have outlived. */
function drawnDates(state: LiveState, { vendor, draws = [] }: Pool): Set<string> {
  const servers = draws.flatMap(({ feature }) => [
    ...(state.listed.get({ vendor, feature })?.servers ?? []),
    ...state.pool({ vendor, feature }).ledger.servers,
  ]);
  return new Set(datesOf(servers).map(keyOf));
}

/** One item for the pool's dates that are near or past. */
function expiring({ state, now }: LiveView, pool: Pool): Cause | undefined {
  const drawn = drawnDates(state, pool);
  const due = datesOf(state.pool(pool).ledger.servers)
    .filter((dated) => Date.parse(dated.date) <= now + EXPIRY_WARNING_MS && !drawn.has(keyOf(dated)))
    .sort((a, b) => a.date.localeCompare(b.date));
  const [first] = due;
  if (first === undefined) return undefined;
  const subject = poolLabel(pool);

  function textOf({ server, date }: Dated): Cause["text"] {
    const address = addressOf(server);
    const isPast = date < new Date(now).toISOString().slice(0, 10);
    // The other managers' reports date every seat.
    const mayMissRenewal = (server.manager ?? "flexlm") === "flexlm" && state.polled(pool, address) !== undefined;
    return (locale: Locale) =>
      messages[locale].expiring({ pool: subject, server: address, date, isPast, mayMissRenewal });
  }
  return {
    code: "Expiring",
    subject,
    since: Date.parse(first.date) - EXPIRY_WARNING_MS,
    path: poolPath(pool),
    text: textOf(first),
    members: new Map(due.map((dated) => [keyOf(dated), textOf(dated)])),
  };
}

export async function findExpiries(view: LiveView): Promise<Cause[]> {
  const causes: Cause[] = [];
  for await (const pool of paced(view.inForce.pools)) {
    const cause = expiring(view, pool);
    if (cause) causes.push(cause);
  }
  return causes;
}

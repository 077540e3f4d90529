import { addressOf, LICENCE_MANAGERS } from "@usher/engine";
import { z } from "zod";
import { admissionId, type JobGrant } from "../state/caller.ts";
import type { LiveState } from "../state/live-state.ts";

export const grantedSchema = z.object({
  id: z.string(),
  server: z.string().describe("host:port, as the inventory spells it"),
  vendor: z.string(),
  feature: z.string(),
  seats: z.int(),
  state: z.enum(["admitted", "started"]),
  manager: z.enum(LICENCE_MANAGERS).optional(),
  triad: z.array(z.string()).optional().describe("The three members, where the server is a FlexLM triad"),
});

/** An admission as its caller sees it. */
export type Granted = z.output<typeof grantedSchema>;

export function granted(state: LiveState, grant: JobGrant): Granted {
  const { request } = grant;
  const server = state.pool(request).ledger.serverOf(grant);
  return {
    id: admissionId(grant),
    server: server === undefined ? grant.server : addressOf(server),
    vendor: request.vendor,
    feature: request.feature,
    seats: request.seats,
    state: grant.started ? "started" : "admitted",
    manager: server?.manager,
    triad: server?.triad,
  };
}

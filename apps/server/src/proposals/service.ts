import type { Core } from "../core.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { Proposals } from "./proposals.ts";
import { createSchedule } from "./schedule.ts";
import { type Announcement, createWebhook } from "./webhook.ts";

export interface ProposalService {
  records: Proposals;
  announce(announcement: Announcement): void;
  /** Applies those whose time has come. It runs every second by itself. */
  applyDue(): Promise<void>;
  close(): Promise<void>;
}

const TICK_MS = 1000;

export function startProposals(
  deps: Core & { policy: PolicyService; live: Pick<LiveService, "onHealthChange"> },
): ProposalService {
  const records = new Proposals(deps);
  const announce = createWebhook(deps);
  const applyDue = createSchedule(deps, records, announce);
  const stopListening = deps.live.onHealthChange(({ server, healthy }) => {
    if (!healthy) announce({ event: "server.unhealthy", server });
  });

  let ticking: Promise<void> | undefined;
  const timer = setInterval(() => {
    ticking = applyDue().catch((err) => deps.log.debug({ err }, "could not look for proposals that are due"));
  }, TICK_MS).unref();

  return {
    records,
    announce,
    applyDue,
    async close() {
      clearInterval(timer);
      stopListening();
      await ticking;
    },
  };
}

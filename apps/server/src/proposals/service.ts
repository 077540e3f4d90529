import type { Core } from "../core.ts";
import type { PolicyService } from "../policy/service.ts";
import { Proposals } from "./proposals.ts";
import { createSchedule } from "./schedule.ts";

export interface ProposalService {
  records: Proposals;
  /** Says that a proposal has come to need a person. */
  tell(): Promise<void>;
  /** Sets who is told. */
  tellWith(listener: () => Promise<void>): void;
  /** Applies those whose time has come. It runs every second by itself. */
  applyDue(): Promise<void>;
  close(): Promise<void>;
}

const TICK_MS = 1000;

export function startProposals(deps: Core & { policy: PolicyService }): ProposalService {
  const records = new Proposals(deps);
  let listener: (() => Promise<void>) | undefined;
  const tell = async (): Promise<void> => listener?.();
  const applyDue = createSchedule(deps, records, tell);

  let ticking: Promise<void> | undefined;
  const timer = setInterval(() => {
    ticking = applyDue().catch((err) => deps.log.debug({ err }, "could not look for proposals that are due"));
  }, TICK_MS).unref();

  return {
    records,
    tell,
    tellWith(given) {
      listener = given;
    },
    applyDue,
    async close() {
      clearInterval(timer);
      await ticking;
    },
  };
}

import {
  findServer,
  type OnProgress,
  planRenewal,
  type Renewal,
  type RuleAdvice,
  type SeatAdvice,
  sizePool,
  suggestRules,
  writeScenario,
} from "@usher/advice";
import { invalidInput } from "../http/input.ts";
import type { StoredInputs } from "../simulation/tasks/stored-inputs.ts";
import { judgeChecks } from "./judge-checks.ts";
import { type AdviceJob, readQuestion } from "./read-question.ts";

/** `revision` is that of the stored policy, and so the version of the edits. */
export type RuleAnswer = RuleAdvice & { revision: number };

function inWholePercents({ reportProgress }: StoredInputs): OnProgress {
  let reported = -1;
  return (share) => {
    const percent = Math.floor(share * 100);
    if (percent > reported) reportProgress(percent / 100);
    reported = Math.max(reported, percent);
  };
}

/** What an advice worker can be asked to do. */
export const tasks = {
  async seats(job: AdviceJob, stored: StoredInputs): Promise<SeatAdvice> {
    const { question, basis } = await readQuestion("seats", job, stored);
    const found = findServer(basis.set.pools, question, job.locale);
    if (!found.ok) throw invalidInput(found.errors, job.locale);
    return sizePool(basis, found.value, question, job.locale, inWholePercents(stored));
  },

  async pools(job: AdviceJob, stored: StoredInputs): Promise<Renewal> {
    const { question, basis } = await readQuestion("pools", job, stored);
    return planRenewal(basis, question.target, job.locale, inWholePercents(stored));
  },

  async rules(job: AdviceJob, stored: StoredInputs): Promise<RuleAnswer> {
    const { basis } = await readQuestion("rules", job, stored);
    return { ...suggestRules(basis, judgeChecks(job), job.locale, inWholePercents(stored)), revision: job.revision };
  },

  async scenario(job: AdviceJob, stored: StoredInputs): Promise<Uint8Array> {
    const { basis } = await readQuestion("scenario", job, stored);
    return Buffer.concat(Array.from(writeScenario(basis), (piece) => Buffer.from(piece)));
  },
};

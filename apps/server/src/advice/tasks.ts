import {
  type Basis,
  borrow,
  findServer,
  type Lent,
  lend,
  Player,
  planRenewal,
  type Renewal,
  type RenewalQuestion,
  Renewer,
  type RuleAdvice,
  type SeatAdvice,
  type Suggestion,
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
export type FoundRule = Suggestion & Pick<RuleAnswer, "revision">;

/** What an advice worker can be asked to do. */
export const tasks = {
  async seats(job: AdviceJob, stored: StoredInputs): Promise<SeatAdvice> {
    const { question, basis } = await readQuestion("seats", job, stored);
    const found = findServer(basis.set.pools, question, job.locale);
    if (!found.ok) throw invalidInput(found.errors, job.locale);
    return sizePool(basis, found.value, question, job.locale, stored.task.reportProgress);
  },

  async pools(job: AdviceJob, stored: StoredInputs): Promise<Renewal> {
    const { question, basis } = await readQuestion("pools", job, stored);
    const asked = { basis, target: question.target, locale: job.locale };
    return planRenewal(asked, {
      onProgress: stored.task.reportProgress,
      hire: (answer) => stored.task.crew("helpRenew", () => lend(asked), answer),
    });
  },

  async rules(job: AdviceJob, stored: StoredInputs): Promise<RuleAnswer> {
    const { basis } = await readQuestion("rules", job, stored);
    const advice = await suggestRules(basis, judgeChecks(job), job.locale, {
      onProgress: stored.task.reportProgress,
      onFound: (suggestion) => stored.task.reportFound({ ...suggestion, revision: job.revision } satisfies FoundRule),
      hire: (answer) => stored.task.crew("helpPlay", () => lend({ basis }), answer),
    });
    return { ...advice, revision: job.revision };
  },

  // Helpers get the basis itself. Were they to read it again, the pools' counts might have moved.
  helpRenew(lent: Lent<RenewalQuestion>, { task }: StoredInputs): Renewer["renew"] {
    return new Renewer(borrow(lent), task.throwIfCancelled).renew;
  },

  helpPlay(lent: Lent<{ basis: Basis }>, { task }: StoredInputs): Player["play"] {
    return new Player(borrow(lent).basis, task.throwIfCancelled).play;
  },

  async scenario(job: AdviceJob, stored: StoredInputs): Promise<Uint8Array> {
    const { basis } = await readQuestion("scenario", job, stored);
    return Buffer.concat(Array.from(writeScenario(basis), (piece) => Buffer.from(piece)));
  },
};

import { demandSchema, seatQuestionSchema, waitTargetSchema } from "@usher/advice";
import { z } from "zod";

const whatIf = { demand: demandSchema };

/** What each route is asked, apart from the scenario. */
export const QUESTIONS = {
  seats: seatQuestionSchema.extend(whatIf),
  pools: z.strictObject({ target: waitTargetSchema, ...whatIf }),
  rules: z.strictObject(whatIf),
  scenario: z.strictObject(whatIf),
};

export type Topic = keyof typeof QUESTIONS;
export type Question<Asked extends Topic> = z.output<(typeof QUESTIONS)[Asked]>;

import * as z from "zod";
import { LIMITS } from "../catalog/limits.ts";
import { boundedList, nameSchema, textSchema } from "./fields.ts";

const amount = z.number().min(0).max(LIMITS.yearlyPrice);

const spentAmountSchema = z.discriminatedUnion("fact", [
  z.strictObject({
    fact: z.enum(["userSeatHoursThisMonth", "projectSeatHoursThisMonth"]),
    vendor: nameSchema,
    feature: nameSchema,
    name: textSchema.describe("The user or the project"),
    amount,
  }),
  z.strictObject({ fact: z.literal("projectCostThisMonth"), name: textSchema.describe("The project"), amount }),
  z.strictObject({ fact: z.literal("serverCostThisMonth"), name: nameSchema.describe("As host:port"), amount }),
]);

/** The value of one budget fact for one user, project or server. */
export type SpentAmount = z.output<typeof spentAmountSchema>;

export const spentSchema = boundedList(spentAmountSchema, { max: LIMITS.listValues }).describe(
  "What has been spent in the month before the start. Nothing, if left out",
);

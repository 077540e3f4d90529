import type { Locale } from "@usher/engine";
import { z } from "zod";

/** The most urgent first. */
export const CODES = [
  "ServerDown",
  "FeatureMissing",
  "AgentSilent",
  "ScheduleFailed",
  "CheckFailing",
  "LongWait",
  "ScheduleAtRisk",
  "Overdrawn",
  "Undeclared",
  "Expiring",
  "BudgetRunningOut",
  "LongCheckout",
  "AwaitingReview",
] as const;

export type Code = (typeof CODES)[number];

export const itemNameSchema = z.object({
  code: z.enum(CODES),
  subject: z.string().describe("The server, scheduler, pool, budget, check or proposal that it is about"),
});

const itemSchema = itemNameSchema.extend({
  since: z.iso.datetime(),
  text: z.string(),
  path: z.string().describe("The console's page with the remedy"),
  snooze: z.object({ until: z.iso.datetime(), by: z.string() }).optional(),
});

export const attentionSchema = z.object({
  total: z.int().describe("How many are not snoozed, listed or not"),
  items: z.array(itemSchema).describe("Those that are not snoozed, the most urgent first"),
  snoozed: z.array(itemSchema),
  omitted: z.array(z.object({ code: z.enum(CODES), count: z.int() })).describe("How many more there are of a code"),
  unchecked: z.array(z.enum(CODES)).describe("Codes that could not be looked for"),
});

export type ItemName = z.infer<typeof itemNameSchema>;
export type Item = z.infer<typeof itemSchema>;
export type Attention = z.infer<typeof attentionSchema>;

/** Something that needs a person now. */
export interface Cause extends ItemName {
  /** Absent where nothing records it: it is then when Usher first noticed. */
  since?: number;
  path: string;
  text(locale: Locale): string;
  /** Where it stands for several, such as a pool's offenders: the text that each would lead, the first of them first. */
  members?: ReadonlyMap<string, Cause["text"]>;
  /** The webhook's own event for it, with that event's fields. */
  event?: { event: string; [field: string]: unknown };
  /** It rests on having heard nothing, which Usher's own absence would explain. */
  isSilence?: boolean;
}

/** Finds every cause of its codes. */
export interface Source {
  /** For the log. */
  name: string;
  codes: readonly Code[];
  everyMs: number;
  find(): Promise<Cause[]>;
}

export function keyOf({ code, subject }: ItemName): string {
  return `${code} ${subject}`;
}

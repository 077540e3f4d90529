import {
  byId,
  checksSchema,
  guarded,
  listsSchema,
  type PolicySet,
  patternSchema,
  poolsSchema,
  reservationsSchema,
  rulesSchema,
  translated,
} from "@usher/engine";
import { z } from "zod";
import { FINGERPRINT, fingerprint } from "../fingerprint.ts";
import { messages } from "./messages.ts";

export const FILE_FORMATS = ["yaml", "json"] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

function hasSection(input: unknown): boolean {
  const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
  return isObject && Object.keys(input).some((key) => key !== "$schema" && key !== "basedOn");
}

export const ruleFileSchema = guarded(
  (input) => (hasSection(input) ? undefined : translated((locale) => messages[locale].noSection)),
  z.strictObject({
    $schema: z.string().optional(),
    basedOn: patternSchema(
      FINGERPRINT,
      translated((locale) => messages[locale].fingerprint),
    )
      .optional()
      .describe("The saved set that this file started from. Applying is refused once that set has changed."),
    rules: rulesSchema.optional(),
    reservations: reservationsSchema.optional(),
    lists: listsSchema.optional(),
    pools: poolsSchema.optional(),
    checks: checksSchema.optional(),
  }),
);

export interface RuleFile extends Partial<PolicySet> {
  basedOn?: string;
}

/** Rules go by id, so that a new priority changes one line of the file. */
export async function toRuleFile(set: PolicySet): Promise<RuleFile> {
  const { rules, reservations, lists, pools, checks } = set;
  return { basedOn: await fingerprint(set), rules: rules.toSorted(byId), reservations, lists, pools, checks };
}

export function ruleFileJsonSchema(): string {
  const { $schema, ...generated } = z.toJSONSchema(ruleFileSchema, { io: "input" });
  const description = "Each section that is present replaces the saved one; a section that is left out stays as it is.";
  return `${JSON.stringify({ $schema, title: "Usher rule file", description, ...generated }, null, 2)}\n`;
}

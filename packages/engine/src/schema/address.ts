import * as z from "zod";
import { CANDIDATE, normaliseTarget } from "../model/target.ts";
import { nameSchema, patternSchema } from "./fields.ts";
import type { ValidationWording } from "./messages.ts";
import { because } from "./validate.ts";

// A host ends up in a job's environment and in a poll's arguments, so nothing else may pass for one.
const HOST = String.raw`(?:\w[\w.-]*|\[[0-9A-Fa-f:.]+\])`;
const TARGET = new RegExp(String.raw`^${HOST}(?::([1-9]\d{0,4}))?$`);
const MAX_PORT = 65_535;

export const portSchema = z.int().min(1).max(MAX_PORT);

export const hostSchema = patternSchema(
  new RegExp(`^${HOST}$`),
  because((words) => words.host),
  nameSchema,
);

function isTarget(text: string): boolean {
  const found = TARGET.exec(text);
  return found !== null && Number(found[1] ?? 1) <= MAX_PORT;
}

function targetProblem(text: string, words: ValidationWording): string {
  if (text === CANDIDATE) return words.candidateNotAllowed;
  const respelt = normaliseTarget(text);
  return isTarget(respelt) ? words.targetSpelling(respelt) : words.target;
}

function targetSchemaWith(special: string | undefined): z.ZodString {
  return nameSchema.superRefine((text, context) => {
    if (text === "" || text === special || isTarget(text)) return;
    context.addIssue({ code: "custom", ...because((words) => targetProblem(text, words)) });
  });
}

export const targetSchema = targetSchemaWith(undefined);
export const targetOrCandidateSchema = targetSchemaWith(CANDIDATE);

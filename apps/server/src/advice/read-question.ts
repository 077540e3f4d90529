import { type Basis, scaleDemand, withDesktopsOfInventory } from "@usher/advice";
import { applyEdits, type Locale, type Pool } from "@usher/engine";
import {
  bringsDesktops,
  type Scenario,
  type ScenarioSettings,
  SIMULATION_LIMITS,
  scenarioListErrors,
  scenarioPolicy,
  scenarioSchema,
  toWorkload,
  type Workload,
} from "@usher/simulator";
import type { z } from "zod";
import { invalidInput, parseJson, validated } from "../http/input.ts";
import type { WorkloadInfo } from "../simulation/documents.ts";
import { readNestedScenario } from "../simulation/read-scenario.ts";
import type { StoredInputs } from "../simulation/tasks/stored-inputs.ts";
import { messages } from "./messages.ts";
import { QUESTIONS, type Question, type Topic } from "./questions.ts";

export interface AdviceJob {
  body: Uint8Array;
  /** Takes the place of the body's scenario. */
  workload?: WorkloadInfo;
  locale: Locale;
  revision: number;
  timeZone: string;
  now: number;
  overtakeMs: number;
}

interface Asked<Fields> {
  question: Fields;
  settings: ScenarioSettings;
  workload: Workload;
}

function readWithScenario<Fields>(schema: z.ZodObject, { body, locale, now }: AdviceJob): Asked<Fields> {
  const whole = schema.extend({ scenario: scenarioSchema }) as z.ZodType as z.ZodType<{ scenario: Scenario }>;
  const { settings, table, rest } = readNestedScenario(body, whole, locale);
  const { start = new Date(now).toISOString(), estimatedDurations = 0, missingFacts = [], coverage } = settings;
  const workload = toWorkload({ start, requests: [], estimatedDurations, missingFacts, coverage }, table);
  return { question: rest as Fields, settings, workload };
}

async function readBody<Fields>(schema: z.ZodObject, job: AdviceJob, stored: StoredInputs): Promise<Asked<Fields>> {
  const { body, workload, locale } = job;
  if (workload === undefined) return readWithScenario(schema, job);
  return {
    question: validated(schema, body.length === 0 ? {} : parseJson(body, locale), locale) as Fields,
    settings: scenarioSchema.parse({ requests: [], startEmpty: true }),
    workload: { table: await stored.table(workload.id, locale), profile: workload },
  };
}

async function withKnownDesktops(
  { settings, workload }: Asked<unknown>,
  job: AdviceJob,
  inventory: readonly Pool[],
  stored: StoredInputs,
): Promise<Workload> {
  const source = job.workload?.source;
  // Live traffic has the desktops of the pools that are polled, and no others.
  if (source === "recent" || source === "recorded") return withDesktopsOfInventory(workload, inventory);
  // A scenario that brings its own pools or its own desktops is not about what has been seen here.
  const isComplete = settings.pools !== undefined || bringsDesktops(workload);
  return isComplete ? workload : stored.withDesktops(workload, inventory);
}

/** Fills in what the scenario leaves out just as `POST /simulate` does, so that the two agree. */
export async function readQuestion<Asking extends Topic>(
  topic: Asking,
  job: AdviceJob,
  stored: StoredInputs,
): Promise<{ question: Question<Asking>; basis: Basis }> {
  const { locale } = job;
  const asked = await readBody<Question<Asking>>(QUESTIONS[topic], job, stored);
  const { question, settings } = asked;
  const saved = await stored.policy(job.revision);
  const workload = await withKnownDesktops(asked, job, saved.pools, stored);
  const errors = scenarioListErrors(settings, saved, locale).map((error) => ({
    ...error,
    path: `scenario.${error.path}`,
  }));
  if (workload.table.count * question.demand > SIMULATION_LIMITS.requests) {
    errors.push({ path: "demand", message: messages[locale].tooMuchDemand(SIMULATION_LIMITS.requests) });
  }
  if (errors.length > 0) throw invalidInput(errors, locale);

  const pools = settings.pools ?? (await stored.pools());
  const { checks } = applyEdits(saved, settings.edits ?? []);
  const { events, maxRetries, spent, timeZone = job.timeZone, overtakeMs = job.overtakeMs } = settings;
  // The recorded desktops take the place of those that hold seats now.
  const startEmpty = settings.startEmpty || workload.profile.laidDesktops !== undefined;
  const basis = {
    workload,
    set: { ...scenarioPolicy({ ...settings, startEmpty }, { ...saved, pools }), checks },
    conditions: { start: Date.parse(workload.profile.start), events, maxRetries, spent, timeZone, overtakeMs },
  };
  return { question, basis: scaleDemand(basis, question.demand) };
}

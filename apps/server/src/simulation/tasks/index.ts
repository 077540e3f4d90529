import type { Locale } from "@usher/engine";
import { generate, type Recipe } from "@usher/simulator";
import type { Workers } from "../../threads/service.ts";
import { type PackedWorkload, packWorkload } from "../workload-codec.ts";
import { answerScenario } from "./answer-scenario.ts";
import { performRun, playGroups } from "./perform-run.ts";
import { explainRequest, exportRows, readRows, readUsage } from "./read-run.ts";

function generateWorkload(job: { recipe: Recipe; timeZone: string; locale: Locale }): Promise<PackedWorkload> {
  return packWorkload(generate(job.recipe, job.timeZone));
}

/** What a simulation worker can be asked to do. */
export const tasks = {
  answerScenario,
  generateWorkload,
  performRun,
  playGroups,
  readRows,
  readUsage,
  exportRows,
  explainRequest,
};

export type SimulationWorkers = Workers<typeof tasks>;

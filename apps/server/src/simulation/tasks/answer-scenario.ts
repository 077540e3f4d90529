import type { Locale } from "@usher/engine";
import {
  chosenRows,
  demandByPool,
  explainErrors,
  poolsOnlyDrawnOn,
  replay,
  scenarioListErrors,
  setupOf,
  summarise,
} from "@usher/simulator";
import { invalidInput } from "../../http/input.ts";
import { answerJson } from "../answer-json.ts";
import { readScenario } from "../read-scenario.ts";
import type { StoredInputs } from "./stored-inputs.ts";

export interface ScenarioJob {
  body: Uint8Array;
  locale: Locale;
  revision: number;
  timeZone: string;
  now: number;
  overtakeMs: number;
  /** Give up, with `undefined`, once the replay has taken this long. */
  budgetMs?: number;
}

class OverBudget extends Error {}

/** The answer to `POST /simulate`, as JSON. */
export async function answerScenario(job: ScenarioJob, stored: StoredInputs): Promise<Uint8Array | undefined> {
  const { body, locale, revision, timeZone, now, overtakeMs, budgetMs = Infinity } = job;
  const { settings, table } = readScenario(body, locale);
  const saved = await (settings.rules ? stored.policy(revision) : stored.compiledPolicy(revision, timeZone));
  const listErrors = scenarioListErrors(settings, saved, locale);
  if (listErrors.length > 0) throw invalidInput(listErrors, locale);
  const pools = settings.pools ?? (await stored.pools());
  const { heldNow = !settings.pools && !settings.startEmpty } = settings;
  const asked = heldNow ? demandByPool(table) : undefined;
  const holders = asked && (await stored.holders([...asked, ...poolsOnlyDrawnOn(asked, pools)]));
  const setup = setupOf(settings, { ...saved, pools, holders, timeZone, now, overtakeMs });
  const errors = explainErrors(settings.explain, table.count, setup, locale);
  if (errors.length > 0) throw invalidInput(errors, locale);

  const deadline = performance.now() + budgetMs;
  const onProgress = (): void => {
    stored.task.throwIfCancelled();
    if (performance.now() > deadline) throw new OverBudget();
  };
  const isChosen = chosenRows(settings.explain);
  // One explanation can cost as much as thousands of decisions, so the clock is read before each.
  const explain = (row: number): boolean => {
    if (!isChosen?.(row)) return false;
    onProgress();
    return true;
  };
  try {
    const replayed = replay(table, setup, { explain: isChosen && explain, onProgress });
    const pieces = answerJson(replayed, summarise(table, setup.pools, replayed), isChosen !== undefined);
    return Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}

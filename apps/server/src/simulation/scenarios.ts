import { randomUUID } from "node:crypto";
import type { Locale } from "@usher/engine";
import type { Core } from "../core.ts";
import { Problem } from "../http/problem.ts";
import type { SavedScenario } from "./documents.ts";
import { messages } from "./messages.ts";
import { SIMULATION_LOCK, tablesOf } from "./tables.ts";
import { requireWorkload } from "./workloads.ts";

const MOST_SCENARIOS = 500;

/** Named run settings. A scenario never changes, so a link to it keeps its meaning. */
export class Scenarios {
  constructor(private readonly core: Pick<Core, "store" | "now">) {}

  /** The newest first. */
  async list(): Promise<SavedScenario[]> {
    const query = tablesOf(this.core.store.db).selectFrom("scenarios").select("document");
    const rows = await query.orderBy("created_at", "desc").orderBy("id").execute();
    return rows.map(({ document }) => JSON.parse(document));
  }

  async get(id: string, locale: Locale): Promise<SavedScenario> {
    const query = tablesOf(this.core.store.db).selectFrom("scenarios").select("document").where("id", "=", id);
    const row = await query.executeTakeFirst();
    if (row === undefined) throw new Problem(404, "NotFound", messages[locale].noScenario);
    return JSON.parse(row.document);
  }

  add(given: Omit<SavedScenario, "id" | "createdAt">, locale: Locale): Promise<SavedScenario> {
    const now = this.core.now();
    const scenario = { id: randomUUID(), ...given, createdAt: new Date(now).toISOString() };
    return this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const workload = await requireWorkload(trx, given.settings.workloadId, locale);
      const kept = await tablesOf(trx).selectFrom("scenarios").select("id").execute();
      if (kept.length >= MOST_SCENARIOS) {
        throw new Problem(409, "TooManyScenarios", messages[locale].tooManyScenarios(MOST_SCENARIOS));
      }
      const row = { id: scenario.id, workload_id: workload.id, created_at: now, document: JSON.stringify(scenario) };
      await tablesOf(trx).insertInto("scenarios").values(row).execute();
      return scenario;
    });
  }

  async remove(id: string): Promise<void> {
    await tablesOf(this.core.store.db).deleteFrom("scenarios").where("id", "=", id).execute();
  }
}

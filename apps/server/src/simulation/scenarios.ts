import { randomUUID } from "node:crypto";
import { HOUR_MS, type Locale } from "@usher/engine";
import type { Core } from "../core.ts";
import { Problem } from "../http/problem.ts";
import type { Database } from "../store/store.ts";
import type { SavedScenario } from "./documents.ts";
import { messages } from "./messages.ts";
import { keptScenarios, SIMULATION_LOCK, simulationTables } from "./tables.ts";
import { requireWorkload } from "./workloads.ts";

const MOST_SCENARIOS = 500;
const RESTORABLE_MS = 24 * HOUR_MS;

async function requireRoom(db: Database, locale: Locale): Promise<void> {
  const kept = await keptScenarios(db).select("id").execute();
  if (kept.length < MOST_SCENARIOS) return;
  throw new Problem(409, "TooManyScenarios", messages[locale].tooManyScenarios(MOST_SCENARIOS));
}

/** Named run settings. A scenario never changes, so a link to it keeps its meaning. */
export class Scenarios {
  constructor(private readonly core: Pick<Core, "store" | "now">) {}

  /** The newest first. */
  async list(): Promise<SavedScenario[]> {
    const query = keptScenarios(this.core.store.db).select("document");
    const rows = await query.orderBy("created_at", "desc").orderBy("id").execute();
    return rows.map(({ document }) => JSON.parse(document));
  }

  async get(id: string, locale: Locale): Promise<SavedScenario> {
    const row = await keptScenarios(this.core.store.db).select("document").where("id", "=", id).executeTakeFirst();
    if (row === undefined) throw new Problem(404, "NotFound", messages[locale].noScenario);
    return JSON.parse(row.document);
  }

  add(given: Omit<SavedScenario, "id" | "createdAt">, locale: Locale): Promise<SavedScenario> {
    const now = this.core.now();
    const scenario = { id: randomUUID(), ...given, createdAt: new Date(now).toISOString() };
    return this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const workload = await requireWorkload(trx, given.settings.workloadId, locale);
      await requireRoom(trx, locale);
      const row = { id: scenario.id, workload_id: workload.id, created_at: now, document: JSON.stringify(scenario) };
      await simulationTables(trx).insertInto("scenarios").values(row).execute();
      return scenario;
    });
  }

  /** It can be restored for a day, under the same link. */
  async remove(id: string): Promise<void> {
    const now = this.core.now();
    const db = simulationTables(this.core.store.db);
    await db
      .deleteFrom("scenarios")
      .where("deleted_at", "<", now - RESTORABLE_MS)
      .execute();
    await db.updateTable("scenarios").set({ deleted_at: now }).where("id", "=", id).execute();
  }

  restore(id: string, locale: Locale): Promise<SavedScenario> {
    return this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const db = simulationTables(trx);
      const row = await db.selectFrom("scenarios").selectAll().where("id", "=", id).executeTakeFirst();
      if (row === undefined) throw new Problem(404, "NotFound", messages[locale].noScenario);
      if (row.deleted_at !== null) await requireRoom(trx, locale);
      await db.updateTable("scenarios").set({ deleted_at: null }).where("id", "=", id).execute();
      return JSON.parse(row.document);
    });
  }
}

import { randomUUID } from "node:crypto";
import type { Locale } from "@usher/engine";
import { SIMULATION_LIMITS } from "@usher/simulator";
import type { Core } from "../core.ts";
import { invalidInput } from "../http/input.ts";
import { Problem } from "../http/problem.ts";
import type { Database } from "../store/store.ts";
import type { WorkloadInfo, WorkloadOrigin } from "./documents.ts";
import { messages } from "./messages.ts";
import { keptScenarios, SIMULATION_LOCK, simulationTables, toBuffer } from "./tables.ts";
import type { PackedWorkload } from "./workload-codec.ts";

const MOST_WORKLOADS = 200;
const RECENT_COPIES_KEPT = 20;
const RECENT: WorkloadOrigin = { name: messages.en.ownNames.recent, source: "recent", createdBy: "Usher" };

async function findWorkload(db: Database, id: string): Promise<WorkloadInfo | undefined> {
  const row = await simulationTables(db)
    .selectFrom("workloads")
    .select("document")
    .where("id", "=", id)
    .executeTakeFirst();
  return row && JSON.parse(row.document);
}

export async function requireWorkload(db: Database, id: string, locale: Locale): Promise<WorkloadInfo> {
  const workload = await findWorkload(db, id);
  if (workload === undefined) throw new Problem(404, "NotFound", messages[locale].noWorkload);
  return workload;
}

/** The newest first. `passing` are the copies of recent traffic that no scenario is saved on. */
async function readWorkloads(db: Database): Promise<{ lasting: WorkloadInfo[]; passing: WorkloadInfo[] }> {
  const query = simulationTables(db).selectFrom("workloads").select("document");
  const rows = await query.orderBy("created_at", "desc").orderBy("id").execute();
  const scenarios = await simulationTables(db).selectFrom("scenarios").select("workload_id").execute();
  const used = new Set(scenarios.map((scenario) => scenario.workload_id));
  const all = rows.map(({ document }): WorkloadInfo => JSON.parse(document));
  const isPassing = ({ id, source }: WorkloadInfo): boolean => source === "recent" && !used.has(id);
  return { lasting: all.filter((workload) => !isPassing(workload)), passing: all.filter(isPassing) };
}

/** People choose a workload by its name, so a second "jobs.csv" becomes "jobs.csv (2)". */
function distinctName(wanted: string, others: readonly WorkloadInfo[]): string {
  const taken = new Set(others.map(({ name }) => name));
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
  return name;
}

/** Stored demand. A workload never changes, so its id stands for its rows. */
export class Workloads {
  constructor(private readonly core: Pick<Core, "store" | "now">) {}

  /** The newest first. */
  async list(): Promise<WorkloadInfo[]> {
    return (await readWorkloads(this.core.store.db)).lasting;
  }

  get(id: string, locale: Locale): Promise<WorkloadInfo> {
    return requireWorkload(this.core.store.db, id, locale);
  }

  async has(id: string): Promise<boolean> {
    return (await findWorkload(this.core.store.db, id)) !== undefined;
  }

  async data(id: string): Promise<Uint8Array | undefined> {
    const query = simulationTables(this.core.store.db).selectFrom("workloads").select("data").where("id", "=", id);
    return (await query.executeTakeFirst())?.data;
  }

  add(
    origin: WorkloadOrigin,
    packed: PackedWorkload,
    locale: Locale,
    id: string = randomUUID(),
  ): Promise<WorkloadInfo> {
    return this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const limit = SIMULATION_LIMITS.requests;
      if (packed.profile.requests > limit)
        throw invalidInput([{ path: "", message: messages[locale].tooManyRequests(limit) }], locale);
      const { lasting } = await readWorkloads(trx);
      if (lasting.length >= MOST_WORKLOADS) {
        throw new Problem(409, "TooManyWorkloads", messages[locale].tooManyWorkloads(MOST_WORKLOADS));
      }
      const others = lasting.filter((other) => other.id !== id);
      return this.#insert(trx, id, { ...origin, name: distinctName(origin.name, others) }, packed);
    });
  }

  /** A copy of recent traffic, which takes the place of an old one. */
  addRecent(id: string, packed: PackedWorkload): Promise<WorkloadInfo> {
    return this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const same = await findWorkload(trx, id);
      if (same) return same;
      for (const old of (await readWorkloads(trx)).passing.slice(RECENT_COPIES_KEPT - 1)) {
        await simulationTables(trx).deleteFrom("workloads").where("id", "=", old.id).execute();
      }
      return this.#insert(trx, id, RECENT, packed);
    });
  }

  /** Its scenarios and runs go with it. */
  async remove(id: string): Promise<void> {
    await this.core.store.transaction(SIMULATION_LOCK, (trx) =>
      simulationTables(trx).deleteFrom("workloads").where("id", "=", id).execute(),
    );
  }

  /** Leaves it alone if someone has saved a scenario on it. */
  async removeUnlessUsed(id: string): Promise<void> {
    await this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const isUsed = await keptScenarios(trx).select("id").where("workload_id", "=", id).executeTakeFirst();
      if (!isUsed) await simulationTables(trx).deleteFrom("workloads").where("id", "=", id).execute();
    });
  }

  async #insert(db: Database, id: string, origin: WorkloadOrigin, packed: PackedWorkload): Promise<WorkloadInfo> {
    const now = this.core.now();
    const info: WorkloadInfo = { id, ...origin, createdAt: new Date(now).toISOString(), ...packed.profile };
    await simulationTables(db)
      .insertInto("workloads")
      .values({ id, created_at: now, document: JSON.stringify(info), data: toBuffer(packed.data) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return info;
  }
}

import { randomUUID } from "node:crypto";
import type { Locale } from "@usher/engine";
import { SIMULATION_LIMITS } from "@usher/simulator";
import type { Core } from "../core.ts";
import { invalidInput } from "../http/input.ts";
import { Problem } from "../http/problem.ts";
import type { Database } from "../store/store.ts";
import type { WorkloadInfo, WorkloadOrigin } from "./documents.ts";
import { messages } from "./messages.ts";
import { SIMULATION_LOCK, tablesOf, toBuffer } from "./tables.ts";
import type { PackedWorkload } from "./workload-codec.ts";

const MOST_WORKLOADS = 200;

export async function requireWorkload(db: Database, id: string, locale: Locale): Promise<WorkloadInfo> {
  const row = await tablesOf(db).selectFrom("workloads").select("document").where("id", "=", id).executeTakeFirst();
  if (row === undefined) throw new Problem(404, "NotFound", messages[locale].noWorkload);
  return JSON.parse(row.document);
}

/** Stored demand. A workload never changes, so its id stands for its rows. */
export class Workloads {
  constructor(private readonly core: Pick<Core, "store" | "now">) {}

  /** The newest first. */
  async list(): Promise<WorkloadInfo[]> {
    const query = tablesOf(this.core.store.db).selectFrom("workloads").select("document");
    const rows = await query.orderBy("created_at", "desc").orderBy("id").execute();
    return rows.map(({ document }) => JSON.parse(document));
  }

  async data(id: string): Promise<Uint8Array | undefined> {
    const query = tablesOf(this.core.store.db).selectFrom("workloads").select("data").where("id", "=", id);
    return (await query.executeTakeFirst())?.data;
  }

  add(
    origin: WorkloadOrigin,
    { profile, data }: PackedWorkload,
    locale: Locale,
    id: string = randomUUID(),
  ): Promise<WorkloadInfo> {
    const now = this.core.now();
    const info: WorkloadInfo = { id, ...origin, createdAt: new Date(now).toISOString(), ...profile };
    return this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const limit = SIMULATION_LIMITS.requests;
      if (profile.requests > limit)
        throw invalidInput([{ path: "", message: messages[locale].tooManyRequests(limit) }], locale);
      const kept = await tablesOf(trx).selectFrom("workloads").select("id").execute();
      if (kept.length >= MOST_WORKLOADS) {
        throw new Problem(409, "TooManyWorkloads", messages[locale].tooManyWorkloads(MOST_WORKLOADS));
      }
      await tablesOf(trx)
        .insertInto("workloads")
        .values({ id, created_at: now, document: JSON.stringify(info), data: toBuffer(data) })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return info;
    });
  }

  /** Its scenarios and runs go with it. */
  async remove(id: string): Promise<void> {
    await this.core.store.transaction(SIMULATION_LOCK, (trx) =>
      tablesOf(trx).deleteFrom("workloads").where("id", "=", id).execute(),
    );
  }
}

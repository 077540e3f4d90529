import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locale } from "@usher/engine";
import type { Updateable } from "kysely";
import type { Core } from "../core.ts";
import { paced } from "../http/pace.ts";
import { Problem } from "../http/problem.ts";
import { type Following, outOfMemory } from "../threads/service.ts";
import { VERSION } from "../version.ts";
import type { Run, RunPlan } from "./documents.ts";
import { messages } from "./messages.ts";
import { type RunRow, SIMULATION_LOCK, simulationTables, toBuffer } from "./tables.ts";
import type { SimulationWorkers } from "./tasks/index.ts";
import type { RunJob } from "./tasks/open-run.ts";
import { requireWorkload } from "./workloads.ts";

type Status = Omit<Run, keyof RunPlan | "report">;

const UNDER_WAY: RunRow["state"][] = ["queued", "running"];
const HEARTBEAT_MS = 400;
const SILENCE_MS = 30_000;
/** Those that were last asked for. */
const RUNS_KEPT = 50;
const POLL_MS = 50;

/**
 * Replays of stored workloads. The store holds each run's state and results, so any instance can report on it,
 * cancel it or read it. The instance that runs it writes its progress there, and learns of a cancel that way.
 */
export class Runs {
  readonly #own = new Set<Promise<void>>();
  readonly #closing = new AbortController();

  constructor(
    private readonly core: Pick<Core, "store" | "now" | "log">,
    private readonly workers: SimulationWorkers,
  ) {}

  /**
   * The id is a digest of the input, so asking again for the same run finds its results, or joins those who wait for
   * them. A follower that gives no name cannot leave.
   */
  async start(job: RunJob, follower = ""): Promise<string> {
    const { plan, pools, desktopsVersion, locale } = job;
    const digest = createHash("sha256").update(JSON.stringify([VERSION, plan, desktopsVersion]));
    for await (const pool of paced(pools)) digest.update(pool);
    const { store, now } = this.core;
    const attempt = randomUUID();
    const started = await store.transaction(SIMULATION_LOCK, async (trx) => {
      const workload = await requireWorkload(trx, plan.settings.workloadId, locale);
      const id = digest.copy().update(workload.createdAt).digest("hex").slice(0, 24);
      const db = simulationTables(trx);
      const kept = await db
        .selectFrom("simulation_runs")
        .select(["id", "state", "touched_at", "followers"])
        .orderBy("touched_at", "desc")
        .execute();
      const same = kept.find((run) => run.id === id);
      if (same?.state === "done") {
        await db.updateTable("simulation_runs").set({ touched_at: now() }).where("id", "=", id).execute();
        return { id };
      }
      if (same && this.#isAlive(same)) {
        const followers = JSON.stringify([...new Set([...JSON.parse(same.followers), follower])]);
        await db.updateTable("simulation_runs").set({ followers }).where("id", "=", id).execute();
        return { id };
      }

      this.workers.refuseIfFull(locale);
      const old = kept
        .filter((run) => run.id !== id)
        .slice(RUNS_KEPT - 1)
        .filter((run) => !this.#isAlive(run));
      await db
        .deleteFrom("simulation_runs")
        .where("id", "in", [id, ...old.map((run) => run.id)])
        .execute();
      await db
        .insertInto("simulation_runs")
        .values({
          id,
          workload_id: workload.id,
          attempt,
          state: "queued",
          progress: 0,
          touched_at: now(),
          followers: JSON.stringify([follower]),
          plan: JSON.stringify(plan),
        })
        .execute();
      return { id, isNew: true };
    });

    const { id, isNew } = started;
    if (isNew) {
      const work = this.#perform(id, attempt, job).finally(() => this.#own.delete(work));
      this.#own.add(work);
    }
    return id;
  }

  /** The report, which lists every rule, stays the JSON that it is stored as: parsing it would hold up admissions. */
  async get(id: string, locale: Locale): Promise<Status & { json: string }> {
    const row = await simulationTables(this.core.store.db)
      .selectFrom("simulation_runs")
      .select(["state", "progress", "touched_at", "plan", "report"])
      .where("id", "=", id)
      .executeTakeFirst();
    if (row === undefined) throw new Problem(404, "NotFound", messages[locale].noRun);
    const { state, progress } = row;
    const status: Status =
      state === "outOfMemory"
        ? { id, progress, state: "failed", detail: outOfMemory(locale).message }
        : { id, progress, state: UNDER_WAY.includes(state) && !this.#isAlive(row) ? "interrupted" : state };
    const members = [JSON.stringify(status).slice(1, -1), row.plan.slice(1, -1)];
    if (row.report !== null) members.push(`"report":${row.report}`);
    return { ...status, json: `{${members.join(",")}}` };
  }

  /** The run as a long task: it finds `{id}`, and answers the finished run's JSON. Cancelling leaves it to other followers. */
  async follow(job: RunJob, { signal, onProgress, onFound }: Following): Promise<string> {
    const { locale } = job;
    const follower = randomUUID();
    const id = await this.start(job, follower);
    onFound?.({ id });
    while (!signal?.aborted) {
      const { state, progress, detail, json } = await this.get(id, locale);
      if (state === "done") return json;
      if (detail !== undefined) throw outOfMemory(locale);
      if (state === "running") onProgress?.(progress);
      else if (state !== "queued") throw new Problem(409, "RunUnfinished", messages[locale].stopped[state]);
      await sleep(POLL_MS);
    }
    await this.leave(id, follower);
    throw new Problem(409, "RunUnfinished", messages[locale].stopped.cancelled);
  }

  /** Workers keep what they have read, so the store is asked first whether the run is still there. */
  async requireDone(id: string, locale: Locale): Promise<void> {
    const query = simulationTables(this.core.store.db)
      .selectFrom("simulation_runs")
      .select("state")
      .where("id", "=", id);
    const row = await query.executeTakeFirst();
    if (row === undefined) throw new Problem(404, "NotFound", messages[locale].noRun);
    if (row.state !== "done") throw new Problem(409, "RunUnfinished", messages[locale].unfinished);
  }

  async data(id: string): Promise<Uint8Array | undefined> {
    const query = simulationTables(this.core.store.db)
      .selectFrom("simulation_runs")
      .select("data")
      .where("id", "=", id);
    return (await query.executeTakeFirst())?.data ?? undefined;
  }

  async cancel(id: string): Promise<void> {
    await this.#updateUnderWay(id, undefined, { state: "cancelled" });
  }

  /** A run that nobody waits for is cancelled, so that it keeps no others in the queue. */
  async leave(id: string, follower: string): Promise<void> {
    await this.core.store.transaction(SIMULATION_LOCK, async (trx) => {
      const db = simulationTables(trx);
      const query = db.selectFrom("simulation_runs").select("followers").where("id", "=", id);
      const run = await query.where("state", "in", UNDER_WAY).executeTakeFirst();
      if (run === undefined) return;
      const followers = (JSON.parse(run.followers) as string[]).filter((name) => name !== follower);
      await db
        .updateTable("simulation_runs")
        .set({ followers: JSON.stringify(followers), ...(followers.length === 0 && { state: "cancelled" }) })
        .where("id", "=", id)
        .where("state", "in", UNDER_WAY)
        .execute();
    });
  }

  /** Waits until this instance's runs have recorded that they stopped. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#own);
  }

  #isAlive({ state, touched_at }: Pick<RunRow, "state" | "touched_at">): boolean {
    return UNDER_WAY.includes(state) && this.core.now() - touched_at < SILENCE_MS;
  }

  async #updateUnderWay(id: string, attempt: string | undefined, change: Updateable<RunRow>): Promise<boolean> {
    const { numUpdatedRows } = await simulationTables(this.core.store.db)
      .updateTable("simulation_runs")
      .set({ ...change, touched_at: this.core.now() })
      .where((where) => where.and({ id, ...(attempt && { attempt }) }))
      .where("state", "in", UNDER_WAY)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  async #perform(id: string, attempt: string, job: RunJob): Promise<void> {
    const cancelling = new AbortController();
    const record = (change: Updateable<RunRow>): Promise<void> =>
      this.#updateUnderWay(id, attempt, change).then(
        (isStillOwn) => (isStillOwn ? undefined : cancelling.abort()),
        (err: unknown) => this.core.log.warn({ err, id }, "could not record a simulation's state"),
      );

    let latest: Updateable<RunRow> = {};
    const heartbeat = setInterval(() => record(latest), HEARTBEAT_MS);
    const onProgress = (progress: number): void => {
      latest = { state: "running", progress };
    };
    const signal = AbortSignal.any([cancelling.signal, this.#closing.signal]);
    const cacheKey = job.plan.settings.workloadId;
    try {
      const { report, data } = await this.workers.run("performRun", job, { signal, onProgress, cacheKey });
      await record({ state: "done", progress: 1, report, data: toBuffer(data) });
    } catch (err) {
      if (cancelling.signal.aborted) return;
      if (err instanceof Problem && err.code === "TooLarge") return await record({ state: "outOfMemory" });
      const isShutdown = this.#closing.signal.aborted;
      if (!isShutdown) this.core.log.error({ err, id }, "a simulation failed");
      await record({ state: isShutdown ? "interrupted" : "failed" });
    } finally {
      clearInterval(heartbeat);
    }
  }
}

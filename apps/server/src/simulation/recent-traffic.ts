import { createHash } from "node:crypto";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";
import { SIMULATION_LIMITS } from "@usher/simulator";
import type { Core } from "../core.ts";
import type { HistoryService } from "../history/service.ts";
import type { WorkloadInfo } from "./documents.ts";
import { packWorkload } from "./workload-codec.ts";
import type { Workloads } from "./workloads.ts";

/** Below this, reading the history again costs next to nothing. */
const MANY_REQUESTS = 5000;
const REUSE_MS = 10 * MINUTE_MS;
/** The rest of a replay's limit is for those that still wait or hold seats. */
const MOST_ENDED = 0.8 * SIMULATION_LIMITS.requests;

/** The last days of live traffic, as a workload that nobody has to save first. */
export class RecentTraffic {
  /** Both are by the number of days. */
  readonly #latest = new Map<number, { workload: WorkloadInfo; takenAt: number }>();
  readonly #taking = new Map<number, Promise<WorkloadInfo | undefined>>();

  constructor(
    private readonly deps: Pick<Core, "now"> & { history: Pick<HistoryService, "traffic" | "sinceLatest"> },
    private readonly workloads: Workloads,
  ) {}

  /**
   * Undefined if there has been no traffic. A busy site's copy serves for some minutes, and says when it was taken.
   * It starts later where that many days would be too many requests for a replay.
   */
  async workload(days = 28): Promise<WorkloadInfo | undefined> {
    const latest = this.#latest.get(days);
    const isReusable =
      latest && latest.workload.requests >= MANY_REQUESTS && this.deps.now() - latest.takenAt < REUSE_MS;
    if (isReusable && (await this.workloads.has(latest.workload.id))) return latest.workload;
    const taking = this.#taking.get(days) ?? this.#take(days).finally(() => this.#taking.delete(days));
    this.#taking.set(days, taking);
    return taking;
  }

  async #take(days: number): Promise<WorkloadInfo | undefined> {
    const { now, history } = this.deps;
    const takenAt = now();
    // From a whole hour to a whole minute, and named by its content, so that unchanged traffic finds its runs again.
    const from = Math.max(takenAt - days * DAY_MS - (takenAt % HOUR_MS), (await history.sinceLatest(MOST_ENDED)) ?? 0);
    const traffic = await history.traffic({ from, to: takenAt - (takenAt % MINUTE_MS) + MINUTE_MS });
    if (traffic.requests.length === 0) return undefined;
    const packed = await packWorkload(traffic);
    const digest = createHash("sha256").update(JSON.stringify(packed.profile)).update(packed.data).digest("hex");
    const workload = await this.workloads.addRecent(`recent-${digest.slice(0, 24)}`, packed);
    this.#latest.set(days, { workload, takenAt });
    return workload;
  }
}

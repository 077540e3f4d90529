import { createHash } from "node:crypto";
import type { Core } from "../core.ts";
import type { LiveService } from "../live/service.ts";
import type { WorkloadInfo } from "./documents.ts";
import { packTraffic } from "./pack-traffic.ts";
import type { Workloads } from "./workloads.ts";

const HOUR_MS = 3_600_000;
const WEEK_MS = 7 * 24 * HOUR_MS;
/** Below this, reading the journal again costs next to nothing. */
const MANY_REQUESTS = 5000;
const REUSE_MS = 10 * 60_000;

/** The last week of live traffic, as a workload that nobody has to save first. */
export class RecentTraffic {
  #latest: { workload: WorkloadInfo; takenAt: number } | undefined;
  #taking: Promise<WorkloadInfo | undefined> | undefined;

  constructor(
    private readonly deps: Pick<Core, "now"> & { live: Pick<LiveService, "recordedTraffic"> },
    private readonly workloads: Workloads,
  ) {}

  /** Undefined if there has been no traffic. A busy site's copy serves for some minutes, and says when it was taken. */
  async workload(): Promise<WorkloadInfo | undefined> {
    const latest = this.#latest;
    const isReusable =
      latest && latest.workload.requests >= MANY_REQUESTS && this.deps.now() - latest.takenAt < REUSE_MS;
    if (isReusable && (await this.workloads.has(latest.workload.id))) return latest.workload;
    this.#taking ??= this.#take().finally(() => {
      this.#taking = undefined;
    });
    return this.#taking;
  }

  async #take(): Promise<WorkloadInfo | undefined> {
    const takenAt = this.deps.now();
    // From a whole hour and named by its content, so that unchanged traffic finds its runs again.
    const from = takenAt - WEEK_MS - (takenAt % HOUR_MS);
    const traffic = await this.deps.live.recordedTraffic(from, takenAt + 1);
    if (traffic.requests.length === 0) return undefined;
    const packed = await packTraffic(traffic, takenAt);
    const digest = createHash("sha256").update(traffic.start).update(packed.data).digest("hex");
    const workload = await this.workloads.addRecent(`recent-${digest.slice(0, 24)}`, packed);
    this.#latest = { workload, takenAt };
    return workload;
  }
}

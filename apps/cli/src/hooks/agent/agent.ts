import { createHash } from "node:crypto";
import type { RoundAnswer, RoundBody } from "@usher/server/live/schedulers/schemas.ts";
import { VERSION } from "@usher/server/version.ts";
import type { HookSettings } from "../hook-settings.ts";
import { log, sleep } from "../host.ts";
import type { Attempt } from "../seats.ts";
import { type Answer, clusterPath, explain, type Refusal, UNREACHABLE, UsherClient } from "../usher-client.ts";
import type { Cluster, WaitingJob } from "./cluster.ts";
import { Requests } from "./requests.ts";

/** Well within the time for which a new job is kept back. */
const ROUND_TIMEOUT_SECONDS = 15;

type Plan = { usable: Record<string, number>; reasons: Map<string, string> };

/** Carries the scheduler's jobs to Usher and Usher's plan back. It decides nothing, and may be killed at any moment. */
export class Agent {
  readonly #settings: HookSettings;
  readonly #cluster: Cluster;
  readonly #requests: Requests;
  /** From the answer before the listing, so that a job which starts meanwhile is not taken for one that ended. */
  #holding: Attempt[] = [];
  #sentVersion = "";

  constructor(settings: HookSettings, cluster: Cluster) {
    this.#settings = settings;
    this.#cluster = cluster;
    this.#requests = new Requests(settings);
  }

  async run(): Promise<never> {
    let lastTrouble: string | undefined = "It has just started.";
    for (;;) {
      const began = performance.now();
      const trouble = await this.round().catch((error: Error) => error.message);
      if (trouble !== lastTrouble) log(this.#settings, `Agent: ${trouble ?? "in step with Usher and the scheduler."}`);
      lastTrouble = trouble;
      // A large or slow controller gets at least as long to itself as a round took.
      await sleep(Math.max(this.#settings.intervalSeconds * 1000, performance.now() - began));
    }
  }

  /** Resolves to what is wrong with Usher, if anything is. */
  async round(): Promise<string | undefined> {
    const { running, waiting, keepBack } = this.#cluster.list();
    const unfit = new Map<string, string>();
    const answer = await this.#report(running, this.#describe(waiting, unfit));
    const plan = answer.ok ? readPlan(answer.body, unfit) : this.#planWithoutUsher(answer, waiting);
    if (answer.ok) this.#holding = answer.body.holding;
    try {
      this.#cluster.setUsableSeats(plan.usable);
    } finally {
      keepBack(plan.reasons);
    }
    return answer.ok ? undefined : explain(answer);
  }

  #describe(jobs: WaitingJob[], unfit: Map<string, string>): RoundBody["waiting"] {
    return jobs.flatMap(({ id, seats, owner, priority, timeLimitMs }) => {
      const requests = this.#requests.describe(seats, owner);
      if (typeof requests !== "string") return [{ id, priority, timeLimitMs, requests }];
      unfit.set(id, requests);
      return [];
    });
  }

  async #report(running: Set<string>, waiting: RoundBody["waiting"]): Promise<Answer<RoundAnswer>> {
    const { scheduler, intervalSeconds } = this.#settings;
    const version = createHash("sha256").update(JSON.stringify(waiting)).digest("base64url");
    const round = {
      agent: { kind: scheduler, version: VERSION, intervalMs: Math.ceil(intervalSeconds * 1000) },
      ended: this.#holding.filter(({ id }) => !running.has(id)),
      pools: this.#pools(),
      version,
    };
    const client = new UsherClient(this.#settings, ROUND_TIMEOUT_SECONDS);
    const send = (body: RoundBody): Promise<Answer<RoundAnswer>> =>
      client.callPatiently("POST", `${clusterPath(this.#settings)}/round`, body);
    if (version === this.#sentVersion) {
      const answer = await send(round);
      if (answer.ok || answer.code !== "UnknownVersion") return answer;
    }
    this.#sentVersion = version;
    return send({ ...round, waiting });
  }

  /** No usable seat stops every job at once, so those that were let through need not be touched. */
  #planWithoutUsher(refusal: Refusal, waiting: WaitingJob[]): Plan {
    if (refusal.code === UNREACHABLE && this.#settings.whenUnreachable === "start") {
      return { usable: {}, reasons: new Map() };
    }
    const reason = explain(refusal);
    return {
      usable: Object.fromEntries(this.#pools().map((pool) => [pool, 0])),
      reasons: new Map(waiting.filter(({ isKeptBack }) => isKeptBack).map(({ id }) => [id, reason])),
    };
  }

  #pools(): string[] {
    return [...new Set(Object.values(this.#settings.licences))];
  }
}

function readPlan({ usable, stopped }: RoundAnswer, unfit: Map<string, string>): Plan {
  const reasons = new Map(unfit);
  for (const { reason, ids } of stopped) for (const id of ids) reasons.set(id, reason.message);
  return { usable, reasons };
}

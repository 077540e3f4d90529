import { createHash } from "node:crypto";
import type { RoundAnswer, RoundBody } from "@usher/server/contract";
import { VERSION } from "@usher/server/version";
import { aliasedPools } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { log, oneLine, sleep } from "../host.ts";
import type { Attempt } from "../seats.ts";
import { type Answer, clusterPath, explain, type Refusal, UNREACHABLE, UsherClient } from "../usher-client.ts";
import type { Cluster, Layout, WaitingJob } from "./cluster.ts";
import { lastNudge } from "./nudge.ts";
import { Requests } from "./requests.ts";

/** Well within the time for which a new job is kept back. */
const ROUND_TIMEOUT_SECONDS = 15;
const MAX_TROUBLE_LENGTH = 200;
const SURVEY_EVERY_MS = 600_000;
/** A hook nudges before the scheduler has the job or its change, so one round is not enough. */
const AWAKE_AFTER_NUDGE_MS = 5000;

type RoundPlan = { usable: Record<string, number>; reasons: Map<string, string>; places: Map<string, string> };

/** Carries the scheduler's jobs to Usher and Usher's plan back. It decides nothing, and may be killed at any moment. */
export class Agent {
  readonly #settings: HookSettings;
  readonly #cluster: Cluster;
  readonly #requests: Requests;
  /** From the answer before the listing, so that a job which starts meanwhile is not taken for one that ended. */
  #holding: Attempt[] = [];
  #sentVersion = "";
  #survey: { layout: Layout; at: number; isSent: boolean } | undefined;
  #restSeconds = 0;
  #nudge: { mark?: number; seenAt: number } = { seenAt: performance.now() };
  /** What the scheduler refused in the last round. */
  #trouble: string | undefined;

  constructor(settings: HookSettings, cluster: Cluster) {
    this.#settings = settings;
    this.#cluster = cluster;
    this.#requests = new Requests(settings);
  }

  async run(): Promise<never> {
    let lastTrouble: string | undefined = "It has just started.";
    for (;;) {
      const began = performance.now();
      const trouble = await this.round().catch((error: Error) => {
        this.#trouble = oneLine(error.message).slice(0, MAX_TROUBLE_LENGTH);
        return error.message;
      });
      if (trouble !== lastTrouble) log(this.#settings, `Agent: ${trouble ?? "in step with Usher and the scheduler."}`);
      lastTrouble = trouble;
      const intervalMs = this.#settings.intervalSeconds * 1000;
      // A large or slow controller gets at least as long to itself as a round took.
      await sleep(Math.max(intervalMs, performance.now() - began));
      while (!this.#isNudged() && performance.now() < began + this.#restSeconds * 1000) await sleep(intervalMs / 2);
    }
  }

  /** Resolves to what is wrong with Usher, if anything is. */
  async round(): Promise<string | undefined> {
    const { running, waiting, restSeconds, keepBack } = this.#cluster.list();
    this.#restSeconds = restSeconds;
    const unfit = new Map<string, string>();
    const answer = await this.#report(running, this.#describe(waiting, unfit));
    const plan = answer.ok ? readPlan(answer.body, unfit) : this.#planWithoutUsher(answer, waiting);
    if (answer.ok) this.#holding = answer.body.holding;
    // A job that came and went between two listings is released by the next round.
    if (this.#holding.some(({ id }) => !running.has(id))) this.#restSeconds = 0;
    try {
      this.#cluster.setUsableSeats(plan.usable);
    } finally {
      keepBack(plan.reasons, plan.places);
    }
    this.#trouble = undefined;
    return answer.ok ? undefined : explain(answer);
  }

  #isNudged(): boolean {
    const mark = lastNudge(this.#settings);
    if (mark !== this.#nudge.mark) this.#nudge = { mark, seenAt: performance.now() };
    return performance.now() < this.#nudge.seenAt + AWAKE_AFTER_NUDGE_MS;
  }

  #describe(jobs: WaitingJob[], unfit: Map<string, string>): RoundBody["waiting"] {
    return jobs.flatMap(({ id, seats, owner, priority, timeLimitMs, stage }) => {
      const requests = this.#requests.describe(seats, owner);
      if (typeof requests !== "string") return [{ id, priority, timeLimitMs, stage, requests }];
      unfit.set(id, requests);
      return [];
    });
  }

  async #report(running: Set<string>, waiting: RoundBody["waiting"]): Promise<Answer<RoundAnswer>> {
    const { scheduler, intervalSeconds, licences } = this.#settings;
    if (this.#survey === undefined || performance.now() > this.#survey.at + SURVEY_EVERY_MS) {
      this.#survey = { layout: this.#cluster.survey(), at: performance.now(), isSent: false };
    }
    const survey = this.#survey;
    const aliased = aliasedPools(survey.layout.licenceNames, licences);
    const version = createHash("sha256")
      .update(JSON.stringify([waiting, aliased]))
      .digest("base64url");
    const intervalMs = Math.ceil(Math.max(intervalSeconds, this.#restSeconds) * 1000);
    const round = {
      agent: { kind: scheduler, version: VERSION, intervalMs, trouble: this.#trouble },
      ended: this.#holding.filter(({ id }) => !running.has(id)),
      pools: this.#pools(),
      nodes: survey.isSent ? undefined : survey.layout.nodes,
      namesHolders: survey.layout.showsOthersJobs,
      version,
    };
    const client = new UsherClient(this.#settings, ROUND_TIMEOUT_SECONDS);
    const send = async (body: RoundBody): Promise<Answer<RoundAnswer>> => {
      const answer = await client.callPatiently<RoundAnswer>("POST", `${clusterPath(this.#settings)}/round`, body);
      survey.isSent ||= answer.ok;
      return answer;
    };
    if (version === this.#sentVersion) {
      const answer = await send(round);
      if (answer.ok || answer.code !== "UnknownVersion") return answer;
    }
    this.#sentVersion = version;
    return send({ ...round, waiting, aliased });
  }

  /** No usable seat stops every job at once, so those that were let through need not be touched. */
  #planWithoutUsher(refusal: Refusal, waiting: WaitingJob[]): RoundPlan {
    if (refusal.code === UNREACHABLE && this.#settings.whenUnreachable === "start") {
      return { usable: {}, reasons: new Map(), places: new Map() };
    }
    const reason = explain(refusal);
    return {
      usable: Object.fromEntries(this.#pools().map((pool) => [pool, 0])),
      reasons: new Map(waiting.filter(({ isKeptBack }) => isKeptBack).map(({ id }) => [id, reason])),
      places: new Map(),
    };
  }

  #pools(): string[] {
    return [...new Set(Object.values(this.#settings.licences))];
  }
}

function readPlan({ usable, stopped, places }: RoundAnswer, unfit: Map<string, string>): RoundPlan {
  const reasons = new Map(unfit);
  for (const { reason, ids } of stopped) for (const id of ids) reasons.set(id, reason.message);
  return { usable, reasons, places: new Map(places.map(({ id, text }) => [id, text])) };
}

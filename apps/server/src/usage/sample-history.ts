import { groupBy } from "@usher/engine";
import {
  emptied,
  isAdmitted,
  isOutside,
  OUTCOME_CODES,
  replay,
  requestAt,
  setupFor,
  toWorkload,
} from "@usher/simulator";
import type { Core } from "../core.ts";
import type { EndedHolding } from "../history/activity.ts";
import type { HistoryService } from "../history/service.ts";
import { SAMPLES } from "../policy/samples.ts";
import type { PolicyService } from "../policy/service.ts";
import { sampleWeek } from "../simulation/sample-week.ts";

interface Needs extends Pick<Core, "config" | "log" | "now"> {
  policy: Pick<PolicyService, "onChange" | "hasSamples">;
  history: Pick<HistoryService, "hasSample" | "setSample">;
}

/** What the sample workload did under the sample rules, up to `until`. Polls would not have seen a desktop wait. */
function sampleHoldings(now: number, until: number, timeZone: string): EndedHolding[] {
  const { table, profile } = toWorkload(sampleWeek(now, timeZone));
  const start = Date.parse(profile.start);
  const pools = emptied(SAMPLES.pools);
  const prices = pools.flatMap(({ servers }) => servers.map(({ costPerSeatHour }) => costPerSeatHour));
  const { results } = replay(
    table,
    setupFor({ ...SAMPLES, pools }, { start, timeZone, waiting: true, events: [], maxRetries: 3 }),
  );
  const rowsOfJobs = groupBy(table.job.keys(), (row) => table.job[row]);

  return Array.from(table.job.keys()).flatMap((row): EndedHolding[] => {
    const { atMs, durationMs = 0, job, timeLimitMs, ...request } = requestAt(table, row);
    const rows = job === undefined ? [row] : (rowsOfJobs.get(table.job[row]) as number[]);
    const outside = isOutside(table, row);
    const asked = { request, outside, jobId: job, index: rows.indexOf(row), jobSize: rows.length, timeLimitMs };
    const askedAt = start + atMs;
    if (!isAdmitted(results, row)) {
      const ending = results.outcome[row] === OUTCOME_CODES.PolicyDenied ? "denied" : "noSeat";
      return outside || askedAt >= until ? [] : [{ ...asked, askedAt, endedAt: askedAt, ending }];
    }
    const startedAt = start + (results.startMs[row] as number);
    const position = results.detail[row] as number;
    const admittedAt = askedAt + (results.waitedMs[row] as number);
    const held = { server: results.servers[position], costPerSeatHour: prices[position], ending: "released" as const };
    const times = { askedAt: outside ? startedAt : askedAt, admittedAt, dispatchedAt: admittedAt, startedAt };
    const endedAt = Math.min(startedAt + durationMs, until - 1);
    return startedAt < endedAt ? [{ ...asked, ...held, ...times, endedAt }] : [];
  });
}

/** The sample site's past. It ends before the daily totals begin, so removing it leaves no trace in them. */
export class SampleHistory {
  #removing = Promise.resolve();
  readonly #stopFollowing: () => void;

  constructor(private readonly needs: Needs) {
    this.#stopFollowing = needs.policy.onChange((state, before) => state.pools !== before.pools && this.#follow());
    this.#follow();
  }

  async add(until: number): Promise<void> {
    const { policy, history, config, now } = this.needs;
    if (policy.hasSamples()) await history.setSample(sampleHoldings(now(), until, config.timeZone), []);
  }

  async isKept(): Promise<boolean> {
    await this.#removing;
    return this.needs.history.hasSample();
  }

  async close(): Promise<void> {
    this.#stopFollowing();
    await this.#removing;
  }

  #follow(): void {
    const { policy, history, log } = this.needs;
    this.#removing = this.#removing
      .then(async () => {
        if (!policy.hasSamples() && (await history.hasSample())) await history.setSample([], []);
      })
      .catch((err) => log.warn({ err }, "could not remove the sample history"));
  }
}

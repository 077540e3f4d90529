import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";

/** Seats in use on one server, or jobs waiting for one pool: each change as a time and the new level, in time order. */
export interface UsageLog {
  initial: number;
  times: Float64Array;
  levels: Float64Array;
}

/** Writes a `UsageLog`, whose typed arrays cross between threads as plain bytes. */
export class UsageLogger {
  readonly #times: number[] = [];
  readonly #levels: number[] = [];

  constructor(private readonly initial: number) {}

  get level(): number {
    return this.#levels.at(-1) ?? this.initial;
  }

  add(time: number, level: number): void {
    this.#times.push(time);
    this.#levels.push(level);
  }

  finish(): UsageLog {
    return { initial: this.initial, times: new Float64Array(this.#times), levels: new Float64Array(this.#levels) };
  }
}

export interface Timeline {
  stepMs: number;
  points: number;
}

const MAX_POINTS = 720;
const SECOND = 1000;
const ROUND_STEPS = [
  ...[10, 100, 500],
  ...[1, 5, 15, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 20, 30].map((minutes) => minutes * MINUTE_MS),
  ...[1, 2, 6, 12].map((hours) => hours * HOUR_MS),
];

/** Levels over time. Servers and pools are in the order of that side's inventory. */
export interface SideUsage {
  seats: Uint32Array[];
  jobsWaiting: Uint32Array[];
}

export interface Usage extends Timeline {
  saved: SideUsage;
  draft?: SideUsage;
}

interface Logged {
  endMs: number;
  tally: { usage?: UsageLog[] };
  queues?: UsageLog[];
}

/** For replays that were made with `keepUsage`. */
export function sampleUsage(saved: Logged, draft?: Logged): Usage {
  const timeline = timelineFor(Math.max(saved.endMs, draft?.endMs ?? 0));
  const sample = ({ tally: { usage = [] }, queues = [] }: Logged): SideUsage => ({
    seats: usage.map((log) => downsample(log, timeline)),
    jobsWaiting: queues.map((log) => downsample(log, timeline)),
  });
  return { ...timeline, saved: sample(saved), draft: draft && sample(draft) };
}

/** At most a few hundred round steps that cover the run. */
export function timelineFor(endMs: number): Timeline {
  const stepMs =
    ROUND_STEPS.find((step) => endMs / step < MAX_POINTS) ?? Math.ceil((endMs + 1) / MAX_POINTS / DAY_MS) * DAY_MS;
  return { stepMs, points: Math.max(2, Math.floor(endMs / stepMs) + 1) };
}

/** The highest level within each step, so that no peak is lost. */
export function downsample({ initial, times, levels }: UsageLog, { stepMs, points }: Timeline): Uint32Array {
  const peaks = new Uint32Array(points);
  let level = initial;
  let next = 0;
  for (let point = 0; point < points; point++) {
    // A level that ends exactly as the step begins belongs to the step before.
    let peak = times[next] === point * stepMs ? 0 : level;
    for (; next < times.length && (times[next] as number) < (point + 1) * stepMs; next++) {
      level = levels[next] as number;
      peak = Math.max(peak, level);
    }
    peaks[point] = peak;
  }
  return peaks;
}

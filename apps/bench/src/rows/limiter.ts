import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { buildWorkload, WORKLOADS } from "@usher/limiter";
import { elapsedMs, type Figure, interleave, median, percentile } from "../harness.ts";
import { type Serving, withProduct } from "../product.ts";
import { makePools } from "../workloads.ts";

const FLOOD_CONNECTIONS = 64;
const ROUND_MS = 2000;
const POLITE_PAUSE_MS = 20;
const POLICY = { QUERY: { nominal: 2, throttle: 50 } };

/** One person's connections. A refusal fails the row: it would make a latency look better than it is. */
async function readerAs(usher: Serving, name: string): Promise<() => Promise<void>> {
  const { body } = await usher.call("POST", "/tokens", { body: { name, role: "viewer" } });
  const options = { agent: new Agent({ keepAlive: true }), headers: { Authorization: `Bearer ${body.secret}` } };
  return () =>
    new Promise((resolve, reject) => {
      get(`${usher.url}/api/v1/stats`, options, (response) => {
        if (response.statusCode !== 200) reject(new Error(`${name} was answered ${response.statusCode}.`));
        response.resume().on("end", resolve);
      }).on("error", reject);
    });
}

async function politeBesideFlood(usher: Serving): Promise<Figure[]> {
  await usher.call("PUT", "/pools", { body: { pools: makePools() } });
  const [flood, ask] = [await readerAs(usher, "flooding"), await readerAs(usher, "polite")];

  async function round(enforce: boolean): Promise<{ latencies: number[]; rate: number }> {
    await usher.call("PUT", "/limiter/settings", { body: { policy: POLICY, enforce }, headers: { "If-Match": "*" } });
    const start = performance.now();
    const isOn = (): boolean => performance.now() < start + ROUND_MS;
    const latencies: number[] = [];
    let answers = 0;
    const flooding = Array.from({ length: FLOOD_CONNECTIONS }, async () => {
      for (; isOn(); answers++) await flood();
    });
    async function bePolite(): Promise<void> {
      for (await sleep(POLITE_PAUSE_MS); isOn(); await sleep(POLITE_PAUSE_MS)) latencies.push(await elapsedMs(ask));
    }
    await Promise.all([...flooding, bePolite()]);
    return { latencies, rate: (answers * 1000) / (performance.now() - start) };
  }

  const { on, off } = await interleave(5, { on: () => round(true), off: () => round(false) });
  const beside = (measure: (rounds: typeof on) => number): Pick<Figure, "usher" | "peer"> => ({
    usher: measure(on),
    peer: { name: "limiter off", value: measure(off) },
  });
  return [
    ...[50, 99].map(
      (rank): Figure => ({
        what: `A polite user's p${rank} for GET /stats, beside ${FLOOD_CONNECTIONS} flooding connections`,
        ...beside((rounds) =>
          percentile(
            rounds.flatMap(({ latencies }) => latencies),
            rank,
          ),
        ),
        unit: "ms",
        better: "lower",
      }),
    ),
    {
      what: "The flood's answers meanwhile",
      ...beside((rounds) => median(rounds.map(({ rate }) => rate))),
      unit: "/s",
      better: "higher",
    },
  ];
}

async function simulation(usher: Serving): Promise<Figure> {
  const requests = buildWorkload("queryLoop", {
    ...WORKLOADS.queryLoop.shape,
    users: 0,
    seconds: 1000,
    heavyPerSecond: 2000,
  });
  const body = JSON.stringify({ text: "QUERY[max=50 nominal=15 throttle=100]", requests });
  const ms = await elapsedMs(async () => {
    const answer = await usher.call("POST", "/limiter/simulate", { body });
    if (answer.body.results?.length !== requests.length) throw new Error(`The simulation answered ${answer.status}.`);
  });
  return {
    what: `POST /limiter/simulate, ${requests.length.toLocaleString("en")} requests`,
    usher: ms,
    unit: "ms",
    better: "lower",
  };
}

export async function* run(): AsyncIterable<Figure> {
  yield* await withProduct(politeBesideFlood);
  yield await withProduct(simulation);
}

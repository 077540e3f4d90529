import { deepStrictEqual, strictEqual } from "node:assert";
import { setTimeout } from "node:timers/promises";
import { addressOf, type Pool, type SeatRequest } from "@usher/engine";
import type { Row } from "@usher/simulator";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { batchedJsonLogic } from "../matching/batched-peer.ts";
import { indexedJsonLogic } from "../matching/json-logic.ts";
import { type Serving, savePolicy, withProduct } from "../product.ts";
import { type PeerJob, REFUSED, simjsReplay } from "../replay/simjs-peer.ts";
import { type ReplaySite, replaySites } from "../replay/sites.ts";
import { START, TIME_ZONE } from "../workloads.ts";

const REQUESTS = 100_000;
const ROUNDS = 3;
const ASK_EVERY_MS = 10;
/** The slower form of the peer can take minutes, so the quicker is chosen on so many requests. */
const TRIAL_REQUESTS = 3000;

/** A request every half second, each holding its seats for up to three hours, keeps the pools about two thirds full. */
function timed(requests: SeatRequest[]): PeerJob[] {
  return requests.map((request, index) => ({
    ...request,
    atMs: index * 500,
    durationMs: 1 + ((index * 7_919_003) % 10_800_000),
  }));
}

function historyOf(jobs: readonly PeerJob[]): string {
  const instant = (ms: number): string => new Date(Date.parse(START) + ms).toISOString();
  const columns = ["vendor", "feature", "user", "clientHost", "clientAddress", "seats", "queue", "project"] as const;
  const lines = jobs.map((job) => [
    instant(job.atMs),
    instant(job.atMs + job.durationMs),
    job.groups.join(";"),
    ...columns.map((column) => job[column]),
  ]);
  return [["start", "end", "groups", ...columns], ...lines].join("\n");
}

/** A workload that is stored afresh, so that nothing of an earlier turn is reused. Gives the run, once its report is ready. */
async function replayStored(usher: Serving, history: string): Promise<{ id: string; ms: number }> {
  // A peer's turn blocks this process, which must first notice that its idle connection has closed.
  await setTimeout(ASK_EVERY_MS);
  const { workloadId } = (await usher.call("POST", "/import/workload?name=History", { body: history })).body;
  let id = "";
  const ms = await elapsedMs(async () => {
    ({ id } = (await usher.call("POST", "/runs", { body: { workloadId, waiting: false } })).body);
    let state = "queued";
    while (state === "queued" || state === "running") {
      await setTimeout(ASK_EVERY_MS);
      ({ state } = (await usher.call("GET", `/runs/${id}`)).body);
    }
    strictEqual(state, "done");
  });
  return { id, ms };
}

async function besidePeers(usher: Serving, { name, rules, pools, requests }: ReplaySite): Promise<Figure> {
  await savePolicy(usher, { rules, pools });
  const jobs: PeerJob[] = JSON.parse(JSON.stringify(timed(requests(REQUESTS))));
  const history = historyOf(jobs);
  const start = Date.parse(START);
  const peers = {
    indexed: simjsReplay(rules, pools, indexedJsonLogic(rules)),
    batched: simjsReplay(rules, pools, batchedJsonLogic(rules)),
  };
  const few = jobs.slice(0, TRIAL_REQUESTS);
  const trials = await interleave(ROUNDS, {
    indexed: () => elapsedMs(() => peers.indexed(few, start)),
    batched: () => elapsedMs(() => peers.batched(few, start)),
  });
  const form = Math.min(...trials.indexed) < Math.min(...trials.batched) ? "indexed" : "batched";

  let id = "";
  let chosen: Int8Array = new Int8Array();
  const times = await interleave(ROUNDS, {
    async usher() {
      const run = await replayStored(usher, history);
      id = run.id;
      return run.ms;
    },
    peer: () =>
      elapsedMs(() => {
        chosen = peers[form](jobs, start);
      }),
  });
  await setTimeout(ASK_EVERY_MS);
  const rows: Row[] = (await usher.call("GET", `/runs/${id}/export?format=json`)).body.rows;
  const servers = (pools[0] as Pool).servers.map(addressOf);
  deepStrictEqual(
    jobs.map(({ atMs }, row) => (chosen[row] === REFUSED ? [] : [atMs, servers[chosen[row] as number]])),
    rows.map(({ saved }) => (saved.outcome === "Admitted" ? [saved.startMs, saved.server] : [])),
  );
  return {
    what: `A stored workload of ${REQUESTS.toLocaleString("en")} requests, ${name}`,
    usher: median(times.usher),
    unit: "ms",
    better: "lower",
    peer: { name: `simjs with json-logic-engine, ${form}`, value: median(times.peer) },
    goal: 2,
  };
}

export async function* run(): AsyncIterable<Figure> {
  for (const site of replaySites()) yield await withProduct((usher) => besidePeers(usher, site), [], { TZ: TIME_ZONE });
}

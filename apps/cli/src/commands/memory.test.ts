import { describe, expect, it } from "vitest";
import { peakMemoryMb, serveUsher } from "../testing/usher-command.ts";

const START = Date.parse("2027-03-01T00:00:00Z");
const pools = [{ vendor: "v", feature: "f", servers: [{ host: "lic", port: 1, total: 40 }] }];

function history(count) {
  const instant = (minutes) => new Date(START + minutes * 60_000).toISOString();
  const line = (_, at) => `${instant(at / 2)},${instant(at / 2 + 15)},v,f,user${at % 500},node${at % 300},j${at}`;
  return ["start,end,vendor,feature,user,clientHost,job", ...Array.from({ length: count }, line)].join("\n");
}

async function serveWithHeap(megabytes) {
  const usher = await serveUsher([], { NODE_OPTIONS: `--max-old-space-size=${megabytes}` });
  await usher.call("PUT", "/policy", { body: { rules: [], pools }, headers: { "If-Match": "*" } });
  return usher;
}

describe("under a 512 MB heap", { timeout: 280_000 }, () => {
  it.runIf(process.platform === "linux")("100 long tasks are answered or refused within the bound", async () => {
    const usher = await serveWithHeap(512);
    const csv = history(50_000);
    const { workloadId } = (await usher.call("POST", "/import/workload?name=w", { body: csv })).body;
    const tasks = [
      () => usher.call("POST", "/import/history", { body: csv }),
      () => usher.call("POST", `/advice/rules?workload=${workloadId}`, { body: {} }),
      (at) =>
        usher.call("POST", "/compare", { body: { workloadId, edits: [{ kind: "rule", id: `r${at}`, value: null }] } }),
    ];
    const answers = await Promise.all(Array.from({ length: 100 }, (_, at) => tasks[at % 3](at)));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 429]));
    expect(peakMemoryMb(usher)).toBeLessThan(3 * 512);
  });

  it("a history that does not fit says what to set, and imports with that", async () => {
    const million = history(1_000_000);
    const store = (usher, body) => usher.call("POST", "/import/workload?name=w", { body });
    const small = await serveWithHeap(512);
    const { status, body } = await store(small, million);
    const advised = /NODE_OPTIONS=--max-old-space-size=(\d+)/.exec(body.detail)?.[1];
    expect([status, advised]).toEqual([413, "1024"]);
    expect((await store(small, history(10))).status, "the server carries on").toBe(201);
    await small.stop();
    expect((await store(await serveWithHeap(advised), million)).status).toBe(201);
  });
});

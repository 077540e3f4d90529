import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { elapsedMs, type Figure } from "../harness.ts";
import { csv, debugLog, sacct, statusReport } from "../imports/files.ts";
import { runUsher, type Serving, TEST_TOKENS, withProduct } from "../product.ts";

const HISTORY = "history?vendor=acme&timeZone=Europe/Berlin";
const FILES = [
  { what: "features on each of 3 servers", usual: 500, make: statusReport, route: "lmstat" },
  { what: "lines of debug log", usual: 100_000, make: debugLog, route: HISTORY },
  { what: "jobs of sacct", usual: 100_000, make: sacct, route: HISTORY },
  { what: "rows of CSV", usual: 100_000, make: csv, route: HISTORY },
];

async function post(usher: Serving, route: string, body: Buffer<ArrayBuffer>): Promise<void> {
  const headers = { Authorization: `Bearer ${TEST_TOKENS.admin}` };
  const response = await fetch(`${usher.url}/api/v1/import/${route}`, { method: "POST", headers, body });
  if (!response.ok) throw new Error(await response.text());
  await response.body?.pipeTo(new WritableStream());
}

async function command(path: string): Promise<void> {
  const { code, stderr } = await runUsher(["import", path, "--vendor", "acme", "--time-zone", "Europe/Berlin"]);
  if (code !== 0) throw new Error(stderr);
}

export async function* run(): AsyncIterable<Figure> {
  for (const { what, usual, make, route } of FILES) {
    for (const count of [usual, 10 * usual]) {
      const body = Buffer.from(make(count));
      const times = await withProduct(async (usher) => {
        const path = join(scratchDir(), "input");
        writeFileSync(path, body);
        return { API: await elapsedMs(() => post(usher, route, body)), CLI: await elapsedMs(() => command(path)) };
      });
      for (const [through, usher] of Object.entries(times)) {
        yield { what: `Import ${count.toLocaleString("en")} ${what}, ${through}`, usher, unit: "ms", better: "lower" };
      }
    }
  }
}

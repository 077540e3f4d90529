import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { elapsedMs, type Figure } from "../harness.ts";
import * as files from "../imports/files.ts";
import { runUsher, type Serving, TEST_TOKENS, withProduct } from "../product.ts";

/** The id makes the server report its progress. */
const HISTORY = "history?vendor=acme&timeZone=Europe/Berlin&id=benchmark-of-imports";
const READERS = [
  { what: "lmstat -a", lines: 200_000, make: files.statusReport, route: "lmstat" },
  { what: "lmstat -i", lines: 200_000, make: files.licenceList, route: "lmstat?server=27000@lic1" },
  { what: "a licence file", lines: 200_000, make: files.licenceFile, route: "lmstat" },
  { what: "an options file", lines: 200_000, make: files.optionsFile, route: "options?vendor=acme" },
  { what: "saved lmstat reports", lines: 500_000, make: files.savedReports, route: HISTORY },
  { what: "a FlexLM debug log", lines: 500_000, make: files.debugLog, route: HISTORY },
  { what: "an RLM debug log", lines: 500_000, make: files.rlmDebugLog, route: HISTORY },
  { what: "an RLM report log", lines: 500_000, make: files.rlmReportLog, route: HISTORY },
  { what: "sacct", lines: 300_000, make: files.sacct, route: HISTORY },
  { what: "lsb.acct", lines: 300_000, make: files.lsbAcct, route: HISTORY },
  { what: "CSV", lines: 300_000, make: files.csv, route: HISTORY },
];

async function post(usher: Serving, route: string, body: Buffer<ArrayBuffer>): Promise<void> {
  const headers = { Authorization: `Bearer ${TEST_TOKENS.admin}` };
  const response = await fetch(`${usher.url}/api/v1/import/${route}`, { method: "POST", headers, body });
  if (!response.ok) throw new Error(await response.text());
  await response.body?.pipeTo(new WritableStream());
}

async function command(path: string): Promise<void> {
  const flags = ["--vendor", "acme", "--server", "27000@lic1", "--time-zone", "Europe/Berlin"];
  const { code, stderr } = await runUsher(["import", path, ...flags]);
  if (code !== 0) throw new Error(stderr);
}

/** The API's time runs from the first byte sent to the last of the whole answer; the command's includes its start. */
export async function* run(): AsyncIterable<Figure> {
  for (const { what, lines, make, route } of READERS) {
    const [small, large] = [Buffer.from(make(lines / 10)), Buffer.from(make(lines))];
    const times = await withProduct(async (usher) => {
      const path = join(scratchDir(), "input");
      writeFileSync(path, large);
      await post(usher, route, small);
      return {
        small: await elapsedMs(() => post(usher, route, small)),
        API: await elapsedMs(() => post(usher, route, large)),
        CLI: await elapsedMs(() => command(path)),
      };
    });
    const size = `${lines.toLocaleString("en")} lines of ${what}`;
    for (const through of ["API", "CLI"] as const) {
      const usher = (lines * 1000) / times[through];
      yield { what: `Import ${size}, ${through}`, usher, unit: "lines/s", better: "higher", goal: 200_000 };
    }
    yield {
      what: `Import ${size}, beside a tenth`,
      usher: times.API / times.small,
      unit: "× the time",
      better: "lower",
      goal: 12,
    };
  }
}

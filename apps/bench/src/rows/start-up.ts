import { strictEqual } from "node:assert";
import { serveUsher } from "../../../cli/src/testing/usher-command.ts";
import { sendLoad } from "../admissions/load.ts";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { reservedSeats, runUsher, type Serving, savePolicy, TEST_TOKENS, withProduct } from "../product.ts";
import { makePools, makeRequests, makeRules } from "../workloads.ts";

const ROUNDS = 5;
const SITES = [
  { rules: 0, requests: 0 },
  { rules: 1_000, requests: 10_000 },
  { rules: 10_000, requests: 100_000 },
];
/** Few enough that one load sends them all. */
const LOAD_SIZE = 2_000;
const TIME = { unit: "ms", better: "lower" } as const;

async function restart(first: Serving, site: (typeof SITES)[number]): Promise<Figure> {
  await savePolicy(first, { rules: makeRules("by feature", site.rules), pools: makePools({ seats: 100_000 }) });
  const requests = makeRequests(site.requests);
  let acknowledged = 0;
  for (let from = 0; from < requests.length; from += LOAD_SIZE)
    acknowledged += (await sendLoad([first.url], TEST_TOKENS.admin, requests.slice(from, from + LOAD_SIZE))).seats;

  let usher = first;
  const { times } = await interleave(ROUNDS, {
    async times() {
      await usher.stop("SIGKILL");
      const ms = await elapsedMs(async () => {
        usher = await serveUsher([], { USHER_DATA: first.dataDir });
      });
      strictEqual(await reservedSeats(usher), acknowledged);
      return ms;
    },
  });
  const store = `${site.rules.toLocaleString("en")} rules and ${site.requests.toLocaleString("en")} requests`;
  return { what: `usher serve after a kill, until it listens: ${store}`, usher: median(times), ...TIME };
}

export async function* run(): AsyncIterable<Figure> {
  for (const site of SITES) yield await withProduct((usher) => restart(usher, site));
  const { help } = await interleave(ROUNDS, { help: () => elapsedMs(() => runUsher(["--help"])) });
  yield { what: "usher --help", usher: median(help), ...TIME };
}

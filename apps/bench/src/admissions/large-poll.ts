import { strictEqual } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { addressOf, type Pool, type Server } from "@usher/engine";
import { cleanUp } from "@usher/server/testing/scratch.ts";
import { serveUsher } from "../../../cli/src/testing/usher-command.ts";
import type { Figure } from "../harness.ts";
import { savePolicy, TEST_TOKENS } from "../product.ts";
import { makePools, makeRules } from "../workloads.ts";
import { startProber } from "./start-prober.ts";

const CHECKOUTS = 20_000;
const USERS = 2000;
/** The history is written within a second of the poll. */
const SETTLE_MS = 1500;

/** `lmstat -a`, with every checkout in one pool. */
function report({ vendor, feature }: Pool, { host, port }: Server, firstHandle: number): string {
  const lines = Array.from({ length: CHECKOUTS }, (_, index) => {
    const who = `user${index % USERS} ws${index} ws${index}`;
    return `    ${who} (v1.0) (${host}/${port} ${firstHandle + index}), start Mon 3/1 8:00`;
  });
  return `Flexible License Manager status on Mon 3/1/2027 09:00

License server status: ${port}@${host}
${host}: license server UP (MASTER) v11.19.4

Vendor daemon status (on ${host}):

    ${vendor}: UP v11.19.4
Feature usage info:

Users of ${feature}:  (Total of ${2 * CHECKOUTS} licenses issued;  Total of ${CHECKOUTS} licenses in use)

  "${feature}" v1.0, vendor: ${vendor}
  floating license

${lines.join("\n")}
`;
}

export async function* largePoll(): AsyncIterable<Figure> {
  try {
    const usher = await serveUsher();
    const pools = makePools({ seats: 1000 });
    await savePolicy(usher, { rules: makeRules("by feature", 1000), pools });
    const pool = pools[0] as Pool;
    const server = pool.servers[0] as Server;
    const prober = startProber(usher);
    const polls = { "all new": 1, unchanged: 1, "all replaced": 1 + CHECKOUTS };
    for (const [kind, firstHandle] of Object.entries(polls)) {
      const body = report(pool, server, firstHandle);
      const longest = await prober.longestDuring(async () => {
        const headers = { Authorization: `Bearer ${TEST_TOKENS.admin}` };
        const url = `${usher.url}/api/v1/polls?server=${addressOf(server)}`;
        strictEqual((await fetch(url, { method: "POST", headers, body })).status, 200);
        await sleep(SETTLE_MS);
      });
      const { holders, total } = (await usher.call("GET", "/live/holders?search=user&limit=1000")).body;
      strictEqual(total >= CHECKOUTS && holders.at(-1).state, "outside");
      const what = `Longest admission during a poll of 20,000 checkouts, ${kind}`;
      yield { what, usher: longest, unit: "ms", better: "lower", goal: 50 };
    }
  } finally {
    await cleanUp();
  }
}

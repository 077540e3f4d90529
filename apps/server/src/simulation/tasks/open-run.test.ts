import { EMPTY_POLICY_SET } from "@usher/engine";
import { tabulate } from "@usher/simulator";
import { expect, it } from "vitest";
import { POOLS, request } from "../testing/site.ts";
import { sidesToReplay } from "./open-run.ts";

it("keeps a server's polled total in a draft, unless the edit changes that total", () => {
  const [pool] = POOLS;
  const [prepaid, metered] = pool.servers;
  const polled = [{ ...pool, servers: pool.servers.map((server) => ({ ...server, total: 50 })) }];
  const value = {
    ...pool,
    servers: [
      { ...prepaid, total: 9 },
      { ...metered, costPerSeatHour: 3 },
    ],
  };
  const plan = { settings: { edits: [{ kind: "pool", id: "MLM:MATLAB", value }] } };
  const { draft } = sidesToReplay(plan, { ...EMPTY_POLICY_SET, pools: POOLS }, polled, tabulate([request()]));
  expect(draft.pools[0].servers).toMatchObject([{ total: 9 }, { total: 50, costPerSeatHour: 3 }]);
});

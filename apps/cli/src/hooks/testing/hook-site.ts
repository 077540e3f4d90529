import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { freePort, scratchDir } from "@usher/server/testing/scratch.ts";
import { startTestServer } from "@usher/server/testing/test-server.ts";
import { expect } from "vitest";
import { runUsher } from "../../testing/usher-command.ts";

const server = (host, total, more = {}) => ({ host: `${host}.example.com`, port: 27000, total, ...more });
const TRIAD = ["lic01", "lic02", "lic03"].map((host) => `${host}.example.com:27000`);
const POOLS = [
  { vendor: "MLM", feature: "MATLAB", servers: [server("lic01", 4)] },
  { vendor: "ansyslmd", feature: "ansys", servers: [server("lic01", 2, { triad: TRIAD })] },
  { vendor: "foundry", feature: "nuke_r", servers: [server("rlm01", 2, { manager: "rlm" })] },
  { vendor: "acme", feature: "tokens", servers: [server("lic01", 20)] },
  ...Object.entries({ cfd: 12, fea: 9 }).map(([feature, seats]) => ({
    ...{ vendor: "acme", feature, servers: [server("lic01", undefined)] },
    draws: [{ feature: "tokens", seats }],
  })),
];
const LICENCES = ["matlab=MLM:MATLAB", "ansys=ansyslmd:ansys", "nuke=foundry:nuke_r", "retired=old:gone"];

/** A real Usher, and the hooks installed by `usher hook-config` in a directory that other accounts can enter. */
export async function startHookSite(
  scheduler,
  optionsFor = (_dir) => ({ flags: [], env: {} }),
  { serving = {}, licences = [] } = {},
) {
  const usher = await startTestServer({ port: await freePort(), ...serving });
  const dir = scratchDir();
  chmodSync(dir, 0o755);
  expect((await usher.call("PUT", "/pools", { body: { pools: POOLS } })).status).toBe(200);
  writeFileSync(`${dir}/scheduler-token`, `${TEST_TOKENS.scheduler}\n`, { mode: 0o600 });
  writeFileSync(`${dir}/hooks.log`, "");
  const { flags, env } = optionsFor(dir);
  const common = [
    "--write",
    "--dir",
    dir,
    "--url",
    usher.url,
    "--log-file",
    `${dir}/hooks.log`,
    "--submit-timeout",
    "60",
  ];
  const installed = await runUsher(
    ["hook-config", scheduler, "--cluster", "main", ...common, ...flags, "--licence", ...LICENCES, ...licences],
    env,
  );
  expect(installed).toMatchObject({ code: 0, stderr: "" });
  const settings = JSON.parse(readFileSync(`${dir}/hooks.json`, "utf8"));
  const configure = (change = {}) => writeFileSync(`${dir}/hooks.json`, JSON.stringify({ ...settings, ...change }));

  return {
    usher,
    dir,
    configure,
    log: () => readFileSync(`${dir}/hooks.log`, "utf8"),
    async seatsInUse(feature = "MATLAB") {
      const [{ consumed, reserved }] = (await usher.call("GET", "/stats")).body.pools.find(
        (pool) => pool.feature === feature,
      ).servers;
      return consumed + reserved;
    },
    /** Takes seats for somebody else, and returns what gives them back. */
    async occupy(seats) {
      const body = { vendor: "MLM", feature: "MATLAB", user: "other", clientHost: "desk", seats };
      const { id } = (await usher.call("POST", "/admissions", { body })).body;
      expect(id).toBeDefined();
      return () => usher.call("DELETE", `/admissions/${id}`);
    },
    async addRule(id, conditions, action) {
      const items = conditions.map(([fact, op, value]) => ({ type: "compare", fact, op, value }));
      const body = { id, when: { type: "allOf", items }, then: [action] };
      expect((await usher.call("POST", "/rules/router-admission", { body })).status).toBe(201);
    },
    async deleteRule(id) {
      const deleted = await usher.call("DELETE", `/rules/router-admission/${id}`, { headers: { "If-Match": "*" } });
      expect(deleted.status).toBe(204);
    },
  };
}

export type HookSite = Awaited<ReturnType<typeof startHookSite>>;

export const deny = (reason) => ({ kind: "Deny", params: { reason } });

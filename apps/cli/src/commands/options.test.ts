import {
  chmodSync,
  chownSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { freePort, scratchDir } from "@usher/server/testing/scratch.ts";
import { expect, it, onTestFinished } from "vitest";
import { runUsher, serveUsher } from "../testing/usher-command.ts";

const OLD = "# Site policy\r\nUSER admin hunter2 all\r\nTIMEOUTALL 900\r\n";

function optionsFile() {
  const dir = scratchDir();
  const path = join(dir, "acme.opt");
  writeFileSync(path, OLD);
  return { dir, path };
}

it("checks and writes a file, stops for a recent user, and keeps the old file, its mode, owner and link", async () => {
  const server = await serveUsher([]);
  const usher = (...args) => runUsher(["options", ...args], { USHER_URL: server.url, USHER_TOKEN: TEST_TOKENS.admin });
  const servers = [{ host: "lic1", port: 5053, total: 9 }];
  await server.call("PUT", "/pools", { body: { pools: [{ vendor: "acme", feature: "solver", servers }] } });
  await server.call("POST", "/admissions", {
    body: { vendor: "acme", feature: "solver", user: "dee", clientHost: "n1" },
  });
  const when = { type: "compare", fact: "user", op: "eq", value: "dee" };
  await server.call("POST", "/rules/router-admission", {
    body: { id: "no-dee", when, then: [{ kind: "Deny", params: {} }], desktops: true },
  });

  const { dir, path } = optionsFile();
  const linked = join(dir, "link.opt");
  symlinkSync(path, linked);
  chmodSync(path, 0o640);
  if (process.getuid?.() === 0) chownSync(path, 1234, 4321);
  const { mode, uid, gid } = statSync(path);

  expect(await usher("--check", path)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("+ EXCLUDEALL user dee\n"),
  });
  expect(await usher("--write", linked)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("  dee: solver\n"),
    stderr: expect.stringContaining("--force"),
  });
  expect([readFileSync(path, "utf8"), readdirSync(dir).length]).toEqual([OLD, 2]);

  expect(await usher("--write", linked, "--force")).toMatchObject({ code: 0 });
  expect(readFileSync(path, "utf8").replace(/^# Usher.*\r\n/gm, "")).toBe(`${OLD}EXCLUDEALL user dee\r\n`);
  const [, backup, ...others] = readdirSync(dir).sort();
  expect([readFileSync(join(dir, backup), "utf8"), others, lstatSync(linked).isSymbolicLink()]).toEqual([
    OLD,
    ["link.opt"],
    true,
  ]);
  for (const each of [path, join(dir, backup)]) expect(statSync(each)).toMatchObject({ mode, uid, gid });
  expect(await usher("--check", path)).toMatchObject({ code: 0 });

  writeFileSync(path, "EXCLUDE solver user ana\r\n", { flag: "a" });
  expect(await usher("--write", path, "--force")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Import the file"),
  });
}, 120_000);

it("sends no password, and writes over no change made while it waited", async () => {
  const { path } = optionsFile();
  let received = "";
  const server = createServer(async (request, response) => {
    received = await text(request);
    writeFileSync(path, "NOLOG in\n");
    response.end(JSON.stringify({ text: `${received}#\n`, changed: true, left: [], newlyRefused: [], recent: {} }));
  });
  const port = await freePort();
  server.listen(port, "127.0.0.1");
  onTestFinished(() => void server.close());
  const run = await runUsher(["options", "--write", path, "--vendor", "acme"], {
    USHER_URL: `http://127.0.0.1:${port}`,
    USHER_TOKEN: "t",
  });
  expect(received).toBe(OLD.replace("admin hunter2 all", "withheld 2"));
  expect([run.code, run.stderr, readFileSync(path, "utf8")]).toEqual([
    1,
    expect.stringContaining("meanwhile"),
    "NOLOG in\n",
  ]);
}, 60_000);

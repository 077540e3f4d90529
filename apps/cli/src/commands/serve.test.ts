import { once } from "node:events";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { callApi, TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { freePort, scratchDir } from "@usher/server/testing/scratch.ts";
import { cookieOf, redeem } from "@usher/server/testing/sign-in.ts";
import { expect, it } from "vitest";
import { linkIn, runUsher, serveUsher } from "../testing/usher-command.ts";

it("refuses a second server on one store, but not a successor to one that was killed", async () => {
  const first = await serveUsher();
  await first.call("POST", "/users", { body: { name: "ana", role: "viewer" } });
  const second = await runUsher(["serve", "--port", "0", "--data", first.dataDir]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("Another Usher is using the store") });

  await first.stop("SIGKILL");
  const successor = await serveUsher(["--data", first.dataDir]);
  expect((await successor.call("GET", "/users")).body.users.map(({ name }) => name)).toContain("ana");
});

it("answers the request in hand before it stops", async () => {
  const usher = await serveUsher();
  const headers = { authorization: `Bearer ${TEST_TOKENS.admin}`, expect: "100-continue" };
  const slow = request(`${usher.url}/api/v1/users`, { method: "POST", headers });
  await once(slow, "continue");
  usher.child.kill("SIGTERM");
  await expect.poll(() => usher.output.stderr).toContain('"stopping"');

  const [response] = await once(slow.end('{"name":"ana","role":"viewer"}'), "response");
  expect(response.resume().statusCode).toBe(201);
  expect(await usher.exitCode).toBe(0);
  expect(existsSync(join(usher.dataDir, "usher.db-wal"))).toBe(false);
});

it("logs JSON lines with no secret in them, even of every request", async () => {
  const usher = await serveUsher(["--log-level", "debug", "--print-link", "off"]);
  const link = linkIn((await runUsher(["link", "--data", usher.dataDir])).stdout);
  const cookie = cookieOf(await redeem(usher.url, link));
  await redeem(usher.url, link);
  const { secret } = (await usher.call("POST", "/tokens", { body: { name: "ci", role: "viewer" } })).body;
  const invite = (await usher.call("POST", "/users", { body: { name: "ana", role: "viewer" } })).body.url;
  await usher.call("GET", "/session", { token: secret, headers: { cookie } });
  await callApi("GET", `${usher.url}/auth/callback?code=provider-code`);
  await usher.stop("SIGINT");

  const { stdout, stderr } = usher.output;
  const messages = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).msg);
  expect(messages).toEqual(expect.arrayContaining(["started", "request", "signed in", "token created", "stopped"]));
  const secrets = [
    link.split("#")[1],
    invite.split("#")[1],
    cookie.split("=")[1],
    secret,
    TEST_TOKENS.admin,
    "provider-code",
  ];
  for (const each of [...secrets, "/sign-in#"]) expect(stdout + stderr).not.toContain(each);
});

it.runIf(process.platform === "linux")("keeps its data in the platform's usual directory", async () => {
  const home = scratchDir();
  await serveUsher([], { USHER_DATA: undefined, XDG_DATA_HOME: home });
  expect(existsSync(join(home, "usher", "usher.db"))).toBe(true);
});

it("says in one line why it cannot start", async () => {
  const { url } = await serveUsher();
  const failure = async (args, variables) => {
    const { code, stderr } = await runUsher(["serve", "--data", scratchDir(), ...args], variables);
    expect([code, stderr.trim().split("\n").length]).toEqual([1, 1]);
    return stderr;
  };
  expect(await failure(["--port", new URL(url).port])).toContain("the port is in use");
  expect(await failure(["--port", "http"])).toContain("--port must be a whole number");
  const unreachable = await failure([], {
    USHER_DATABASE_URL: `postgres://u:hunter2@127.0.0.1:${await freePort()}/usher`,
  });
  expect(unreachable).toContain("Cannot open the database of USHER_DATABASE_URL");
  expect(unreachable).not.toContain("hunter2");
});

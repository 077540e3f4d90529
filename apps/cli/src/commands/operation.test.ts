import { join } from "node:path";
import { describeOnPostgres } from "@usher/server/testing/databases.ts";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { cookieOf, redeem } from "@usher/server/testing/sign-in.ts";
import { expect, it } from "vitest";
import { linkIn, runUsher, serveUsher } from "../testing/usher-command.ts";

const addUser = (usher, name, role = "viewer") => usher.call("POST", "/users", { body: { name, role } });
const namesIn = async (usher) => (await usher.call("GET", "/users")).body.users.map(({ name }) => name);

async function signedInBy(usher, ...args) {
  const link = linkIn((await runUsher(["link", "--data", usher.dataDir, ...args])).stdout);
  const cookie = cookieOf(await redeem(new URL(link).origin, link));
  return (await usher.call("GET", "/session", { token: undefined, headers: { cookie } })).body;
}

it("prints a link to the running server, for the host's admin or a named user", async () => {
  const usher = await serveUsher();
  await addUser(usher, "ana");
  expect(await signedInBy(usher)).toMatchObject({ name: "admin", role: "admin" });
  expect(await signedInBy(usher, "ana")).toMatchObject({ name: "ana", role: "viewer" });
  expect(await runUsher(["link", "bo", "--data", usher.dataDir])).toMatchObject({ code: 1, stdout: "" });
});

it("brings back a removed host admin when asked, but not at a restart", async () => {
  const usher = await serveUsher();
  await addUser(usher, "ana", "admin");
  await usher.call("DELETE", "/users/host");
  await usher.stop();

  const again = await serveUsher(["--data", usher.dataDir]);
  expect([linkIn(again.output.stdout), await namesIn(again)]).toEqual(["", ["ana"]]);
  expect(await signedInBy({ ...again, dataDir: usher.dataDir })).toMatchObject({ name: "admin", role: "admin" });
});

it("backs up a server that is being written to, with all that was acknowledged before", async () => {
  const usher = await serveUsher();
  const file = join(scratchDir(), "usher.backup");
  await addUser(usher, "before");
  let finished = false;
  const backup = runUsher(["backup", file, "--data", usher.dataDir]).finally(() => {
    finished = true;
  });
  for (let n = 0; !finished; n++) expect((await addUser(usher, `during ${n}`)).status).toBe(201);
  expect((await backup).code).toBe(0);

  const elsewhere = scratchDir();
  expect((await runUsher(["restore", file, "--data", elsewhere])).code).toBe(0);
  expect(await namesIn(await serveUsher(["--data", elsewhere]))).toContain("before");
});

it("restores over the store of a server that was killed, without replaying its log", async () => {
  const usher = await serveUsher();
  const file = join(scratchDir(), "usher.backup");
  await runUsher(["backup", file, "--data", usher.dataDir]);
  await addUser(usher, "later");
  await usher.stop("SIGKILL");

  expect((await runUsher(["restore", file, "--force", "--data", usher.dataDir])).stdout).toContain(
    "usher.db.replaced-",
  );
  expect(await namesIn(await serveUsher(["--data", usher.dataDir]))).toEqual(["admin"]);
});

describeOnPostgres("usher migrate", (database) => {
  it("lets a server carry on from the SQLite store", async () => {
    const usher = await serveUsher();
    await addUser(usher, "ana");
    await usher.stop();
    expect((await runUsher(["migrate", "--data", usher.dataDir])).stderr).toContain("Set USHER_DATABASE_URL");

    const variables = { USHER_DATABASE_URL: (await database.create()).databaseUrl };
    expect((await runUsher(["migrate", "--data", usher.dataDir], variables)).code).toBe(0);
    expect(await namesIn(await serveUsher([], variables))).toEqual(["admin", "ana"]);
  });
});

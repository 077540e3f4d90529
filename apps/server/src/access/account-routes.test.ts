import { expect, it } from "vitest";
import { callApi } from "../testing/call-api.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { redeem, signedInUser } from "../testing/sign-in.ts";
import { startTestServer } from "../testing/test-server.ts";

const whoHas = (server, token) => callApi("GET", `${server.url}/api/v1/session`, { token });

describeOnBothDatabases("accounts", (database) => {
  it("applies a new role, and a removal, to a session that is already open", async () => {
    const server = await startTestServer(await database.create());
    const ana = await signedInUser(server, "ana", "viewer");
    await server.call("PATCH", `/users/${ana.id}`, { body: { role: "editor" } });
    expect((await server.call("GET", "/session", ana.options)).body).toMatchObject({ name: "ana", role: "editor" });

    expect((await server.call("DELETE", `/users/${ana.id}`)).status).toBe(204);
    expect((await server.call("GET", "/session", ana.options)).body).toMatchObject({
      status: 401,
      detail: "You are signed out. Sign in again.",
    });
  });

  it("keeps one admin, even when two step down at once", async () => {
    const server = await startTestServer(await database.create());
    const admins = [await signedInUser(server, "ana", "admin"), await signedInUser(server, "bo", "admin")];
    const answers = await Promise.all([
      server.call("PATCH", `/users/${admins[0].id}`, { body: { role: "viewer" } }),
      server.call("DELETE", `/users/${admins[1].id}`),
    ]);
    expect(answers.filter(({ body }) => body.code === "LastAdmin")).toHaveLength(1);
  });

  it("cancels an earlier invite when a new link is made", async () => {
    const server = await startTestServer(await database.create());
    const first = await server.call("POST", "/users", { body: { name: "ana", role: "viewer" } });
    const second = await server.call("POST", `/users/${first.body.user.id}/link`);
    expect((await redeem(server.url, first.body.url)).status).toBe(401);
    expect((await redeem(server.url, second.body.url)).status).toBe(204);
  });

  it("refuses names that are taken, blank, or could pass for a token's", async () => {
    const server = await startTestServer(await database.create());
    const add = (name) => server.call("POST", "/users", { body: { name, role: "viewer" } });
    expect((await add("__proto__")).status).toBe(201);
    expect(await add(" __proto__ ")).toMatchObject({ status: 409, body: { code: "NameTaken" } });
    await add("vera");
    for (const name of ["Vera", "ｖｅｒａ"]) expect((await add(name)).body.code).toBe("NameTaken");
    expect((await server.call("POST", "/tokens", { body: { name: "Admin", role: "viewer" } })).status).toBe(409);
    for (const name of ["  ", "token:ci", "a\0b", "a\ud800", "x".repeat(101)]) {
      expect(await add(name)).toMatchObject({ status: 422, body: { errors: [{ path: "name" }] } });
    }
    expect((await server.call("DELETE", "/users/a%00b")).status).toBeOneOf([404, 422]);
  });

  it("shows a token once, stores only its hash, and stops it when revoked", async () => {
    let server = await startTestServer(await database.create());
    const { id, secret } = (await server.call("POST", "/tokens", { body: { name: "ci", role: "editor" } })).body;
    server = await server.restart();
    expect((await whoHas(server, secret)).body).toMatchObject({ name: "token:ci", role: "editor" });

    const stored = await server.services.store.db.selectFrom("api_tokens").selectAll().execute();
    const listed = (await server.call("GET", "/tokens")).body.tokens;
    expect(listed).toMatchObject([{ name: "ci", createdBy: "token:admin" }]);
    expect(JSON.stringify([stored, listed])).not.toContain(secret.slice(-20));
    expect((await server.call("POST", "/tokens", { body: { name: "ci", role: "admin" } })).status).toBe(409);

    expect((await server.call("DELETE", `/tokens/${id}`)).status).toBe(204);
    expect((await whoHas(server, secret)).status).toBe(401);
  });
});

import { expect } from "vitest";
import type { TestServer } from "../../testing/test-server.ts";

export async function addSolver(server: TestServer, servers: object[] = [{ host: "lic1", port: 27000 }]) {
  const pools = [{ vendor: "acme", feature: "solver", servers: servers.map((entry) => ({ total: 1, ...entry })) }];
  expect((await server.call("PUT", "/pools", { body: { pools } })).status).toBe(200);
}

export async function solverServers(server: TestServer) {
  return (await server.call("GET", "/stats")).body.pools.find(({ vendor }) => vendor === "acme").servers;
}

export const expectStats = (server: TestServer, ...expected: object[]) =>
  expect.poll(() => solverServers(server), { timeout: 30_000 }).toMatchObject(expected);

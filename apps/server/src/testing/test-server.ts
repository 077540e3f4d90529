import { randomUUID } from "node:crypto";
import type { Role } from "../access/roles.ts";
import { type Config, readConfig } from "../config.ts";
import { API_ROOT } from "../http/route.ts";
import { type RunningServer, type ServerOptions, startServer } from "../server.ts";
import { type ApiAnswer, type CallOptions, callApi, TEST_TOKENS } from "./call-api.ts";
import { atEnd, scratchDir } from "./scratch.ts";

export interface TestServer extends RunningServer {
  /** Calls a path under /api/v1, with an admin's token unless `as` says otherwise. */
  call(method: string, path: string, options?: CallOptions & { as?: Role | "anyone" }): Promise<ApiAnswer>;
  tokenFor(role: Role): Promise<string>;
  /** Closes this server and starts another on the same store. */
  restart(): Promise<TestServer>;
}

/** A real server in this process, on a free port. It is closed when the test file ends, if not before. */
export async function startTestServer(settings: Partial<Config> & ServerOptions = {}): Promise<TestServer> {
  const config: Config = {
    ...readConfig({ port: "0", "log-level": process.env.USHER_LOG_LEVEL ?? "silent" }, { TZ: "UTC" }),
    adminToken: TEST_TOKENS.admin,
    schedulerToken: TEST_TOKENS.scheduler,
    dataDir: scratchDir(),
    ...settings,
  };
  const server = await startServer(config, settings);
  atEnd(server.close);

  const tokens: Partial<Record<Role, string>> = { admin: config.adminToken, scheduler: config.schedulerToken };
  const tokenFor = async (role: Role): Promise<string> => {
    tokens[role] ??= (await server.services.access.tokens.create(`${role}-${randomUUID()}`, role, "test"))?.secret;
    return tokens[role] ?? "";
  };

  return {
    ...server,
    tokenFor,
    async call(method, path, { as = "admin", ...options } = {}) {
      const token = as === "anyone" ? undefined : await tokenFor(as);
      return callApi(method, `${server.url}${API_ROOT}${path}`, { token, ...options });
    },
    async restart() {
      await server.close();
      return startTestServer({ ...settings, dataDir: config.dataDir });
    },
  };
}

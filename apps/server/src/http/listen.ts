import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import type { Logger } from "pino";
import type { Core } from "../core.ts";
import { OperatorError } from "../operator-error.ts";
import type { ApiEnv } from "./context.ts";

/** How long requests in hand may take to finish at shutdown. */
const GRACE_MS = 10_000;
/** Longer than a proxy's usual 60 s, so that it is never Usher that closes a connection as a request is sent. */
const KEEP_ALIVE_MS = 75_000;
/** A job array arrives as one burst of connections. */
const BACKLOG = 4096;

export interface Listener {
  url: string;
  close(): Promise<void>;
}

/** The address at which a server that listens on `host` is reached from the same machine. */
export function localUrl(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

export async function listen(app: Hono<ApiEnv>, { config, log }: Pick<Core, "config" | "log">): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(app.fetch));
  if (log.isLevelEnabled("debug")) server.prependListener("request", logRequests(log));

  try {
    await once(server.listen({ host: config.host, port: config.port, backlog: BACKLOG }), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "the port is in use. Choose another with --port." : message;
    throw new OperatorError(`Cannot listen on ${config.host}:${config.port}: ${cause}`);
  }

  return {
    url: localUrl(config.host, (server.address() as AddressInfo).port),
    async close(): Promise<void> {
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      // A busy client's connection is never idle, so its next answer tells it to hang up.
      server.prependListener("request", (_request, response) => response.setHeader("Connection", "close"));
      await once(server.close(), "close");
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}

function logRequests(log: Logger): (request: IncomingMessage, response: ServerResponse) => void {
  return (request, response) => {
    const started = performance.now();
    // The query is left out: a sign-in callback carries a secret there.
    const path = request.url?.split("?")[0];
    response.on("close", () => {
      const ms = Math.round(performance.now() - started);
      log.debug({ method: request.method, path, status: response.statusCode, ms }, "request");
    });
  };
}

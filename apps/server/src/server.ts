import { setMaxListeners } from "node:events";
import type { Hono } from "hono";
import { createApp } from "./app.ts";
import type { Config } from "./config.ts";
import type { ApiEnv } from "./http/context.ts";
import { listen } from "./http/listen.ts";
import { createLog } from "./operation/log.ts";
import { createMetrics } from "./operation/metrics.ts";
import { type Closable, type Services, startServices } from "./services.ts";
import { openStore } from "./store/open-store.ts";
import { Threads } from "./threads/service.ts";

export interface ServerOptions {
  /** The built console. Without it only the API is served. */
  consoleDir?: string;
  now?: () => number;
}

export interface RunningServer {
  url: string;
  app: Hono<ApiEnv>;
  services: Services;
  /** Stops taking requests, answers those in hand, then closes the features and the store. */
  close(): Promise<void>;
}

export async function startServer(config: Config, options: ServerOptions = {}): Promise<RunningServer> {
  const log = createLog(config);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);

  const parts: Closable[] = [];
  const own = <T extends Closable>(part: T): T => {
    parts.unshift(part);
    return part;
  };
  const close = async (): Promise<void> => {
    stop.abort();
    for (const part of parts.splice(0)) {
      try {
        await part.close();
      } catch (err) {
        log.error({ err }, "a part of the server did not close cleanly");
      }
    }
  };

  try {
    const store = own(await openStore(config, log));
    const now = options.now ?? Date.now;
    const threads = own(new Threads(config));
    const core = { config, store, log, threads, metrics: createMetrics(), now, stopping: stop.signal };
    const services = await startServices(core, own);
    const app = createApp(services, options.consoleDir);
    const { url } = own(await listen(app, core));
    return { url, app, services, close };
  } catch (error) {
    await close();
    throw error;
  }
}

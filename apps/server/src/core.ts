import type { Logger } from "pino";
import type { Registry } from "prom-client";
import type { Config } from "./config.ts";
import type { Store } from "./store/store.ts";
import type { Threads } from "./threads/service.ts";

/** What every feature is started with. */
export interface Core {
  config: Config;
  store: Store;
  log: Logger;
  metrics: Registry;
  threads: Threads;
  /** Milliseconds since the epoch. */
  now(): number;
  /** Aborts when shutdown begins: the cue to end event streams and answer held requests. */
  stopping: AbortSignal;
}

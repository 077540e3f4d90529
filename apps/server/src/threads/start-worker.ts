import { createRequire } from "node:module";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Starts `workers/<name>`. The nearest package.json maps `#workers/*` to the source or to the bundle. */
export function startWorker(name: string, options?: WorkerOptions): Worker {
  return new Worker(createRequire(import.meta.url).resolve(`#workers/${name}`), options);
}

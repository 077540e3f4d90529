import type { Locale } from "@usher/engine";
import { fromJsonLines, jsonInSlices } from "../../http/large-json.ts";
import { transferable } from "../../threads/protocol.ts";
import { WorkerPool } from "../../threads/worker-pool.ts";
import type { FileFormat, RuleFile } from "../files/rule-file.ts";
import { requireBounded } from "./require-bounded.ts";
import type { Body, BodyName } from "./schemas.ts";
import { tasks } from "./tasks.ts";

/** Below this a body takes a few milliseconds, far less than starting a worker. */
const INLINE_BYTES = 32 * 1024;

/** Reads and writes bodies and rule files without holding up the server. */
export class BodyWorker {
  readonly #workers = new WorkerPool<typeof tasks>("rule-file", { workers: 1, waiting: 32, idleMs: 60_000 });

  async read<Name extends BodyName>(name: Name, bytes: Buffer, locale: Locale): Promise<Body<Name>> {
    return fromJsonLines(await this.#run("readBody", { name, bytes, locale }));
  }

  async readFile(bytes: Buffer, locale: Locale): Promise<RuleFile> {
    // With anchors, a short file can stand for a large one.
    return fromJsonLines(await this.#run("readFile", { bytes, locale }, bytes.includes("&")));
  }

  async writeFile(file: RuleFile, format: FileFormat, locale: Locale): Promise<Uint8Array<ArrayBuffer>> {
    return this.#run("writeFile", { bytes: await jsonInSlices(file), format, locale }) as Promise<
      Uint8Array<ArrayBuffer>
    >;
  }

  close(): Promise<void> {
    return this.#workers.close();
  }

  async #run<Task extends keyof typeof tasks>(
    task: Task,
    input: Parameters<(typeof tasks)[Task]>[0],
    isHeavy = false,
  ): Promise<Uint8Array> {
    if (!isHeavy && input.bytes.length < INLINE_BYTES) return tasks[task](input as never);
    if (task !== "writeFile") await requireBounded(input.bytes, input.locale);
    return this.#workers.run(task, input, { transfer: transferable(input.bytes) });
  }
}

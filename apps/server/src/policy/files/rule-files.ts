import type { Locale } from "@usher/engine";
import { transferable } from "../../threads/protocol.ts";
import { WorkerPool } from "../../threads/worker-pool.ts";
import { type ReadResult, readRuleFile } from "./read-rule-file.ts";
import type { FileFormat, RuleFile } from "./rule-file.ts";
import type { tasks } from "./tasks.ts";
import { writeRuleFile } from "./write-rule-file.ts";

/** Below this a file takes a few milliseconds, far less than starting a worker. */
const INLINE_BYTES = 64 * 1024;

/** Reads and writes rule files without holding up the server. */
export class RuleFiles {
  readonly #workers = new WorkerPool<typeof tasks>("rule-file", { workers: 1, waiting: 8, idleMs: 60_000 });

  async read(bytes: Uint8Array, locale: Locale): Promise<ReadResult> {
    if (bytes.length < INLINE_BYTES) return readRuleFile(bytes, locale);
    return JSON.parse(await this.#workers.run("read", { bytes, locale }, { transfer: transferable(bytes) }));
  }

  async write(file: RuleFile, format: FileFormat, locale: Locale): Promise<string> {
    if (format === "json") return writeRuleFile(file, format);
    const json = JSON.stringify(file);
    return json.length < INLINE_BYTES ? writeRuleFile(file, format) : this.#workers.run("writeYaml", { json, locale });
  }

  close(): Promise<void> {
    return this.#workers.close();
  }
}

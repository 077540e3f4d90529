import type { Locale } from "@usher/engine";
import { fromJsonLines, jsonInSlices } from "../../http/large-json.ts";
import { Problem } from "../../http/problem.ts";
import { transferable } from "../../threads/protocol.ts";
import type { Threads, Workers } from "../../threads/service.ts";
import type { FileFormat, RuleFile } from "../files/rule-file.ts";
import { messages } from "../messages.ts";
import { requireBounded } from "./require-bounded.ts";
import type { Body, BodyName } from "./schemas.ts";
import { tasks } from "./tasks.ts";

/** Below this a body takes a few milliseconds, far less than starting a worker. */
const INLINE_BYTES = 32 * 1024;

/** Reads and writes bodies and rule files without holding up the server. */
export class BodyWorker {
  readonly #workers: Workers<typeof tasks>;

  constructor(threads: Threads) {
    this.#workers = threads.workers("rule-file", "short");
  }

  async read<Name extends BodyName>(name: Name, bytes: Buffer, locale: Locale): Promise<Body<Name>> {
    return fromJsonLines(await this.#run("readBody", { name, bytes, locale }));
  }

  /** What `use` finds wrong with the file, such as a list that is not saved, is given its lines too. */
  async withFile<Result>(bytes: Buffer, locale: Locale, use: (file: RuleFile) => Promise<Result>): Promise<Result> {
    // The worker takes its bytes away. With anchors, a short file can stand for a large one.
    const read = await this.#run("readFile", { bytes: Buffer.from(bytes), locale }, bytes.includes("&"));
    try {
      return await use(await fromJsonLines(read));
    } catch (error) {
      const errors = error instanceof Problem && error.status === 422 ? error.members?.errors : undefined;
      if (!errors?.some(({ path }) => path !== "")) throw error;
      const located = await this.#run("findLines", { bytes, errors, locale });
      throw new Problem(422, "InvalidInput", messages[locale].fileInvalid, await fromJsonLines(located));
    }
  }

  async writeFile(file: RuleFile, format: FileFormat, locale: Locale): Promise<Uint8Array<ArrayBuffer>> {
    return this.#run("writeFile", { bytes: await jsonInSlices(file), format, locale }) as Promise<
      Uint8Array<ArrayBuffer>
    >;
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

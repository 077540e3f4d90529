import { once } from "node:events";
import { Problem } from "../http/problem.ts";
import { startWorker } from "../workers/start-worker.ts";
import { doJob, type Job, type JobKind, type JobOutcome, type JobResult } from "./jobs.ts";
import { messages } from "./messages.ts";

/** A status report of up to this size is read in less time than a worker takes to start. */
const INLINE_BYTES = 64 * 1024;

async function inWorker<Kind extends JobKind>(job: Job<Kind>, signal: AbortSignal): Promise<JobOutcome<Kind>> {
  // A small Buffer shares its memory with others, and must be copied rather than handed over.
  const { buffer, byteLength } = job.bytes;
  const transferList = byteLength === buffer.byteLength ? [buffer as ArrayBuffer] : [];
  const worker = startWorker("import", { workerData: job, transferList });
  try {
    const [outcome] = await once(worker, "message", { signal });
    return outcome;
  } catch (error) {
    if (signal.aborted) throw new Problem(503, "Interrupted", messages[job.input.locale].interrupted);
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ERR_WORKER_OUT_OF_MEMORY" && message !== "Invalid string length") throw error;
    throw new Problem(413, "TooLarge", messages[job.input.locale].answerTooLarge);
  } finally {
    void worker.terminate();
  }
}

/** Reads a text off the server's thread, taking over its bytes. Text that cannot be read throws a 422. */
export async function runJob<Kind extends JobKind>(job: Job<Kind>, signal: AbortSignal): Promise<JobResult<Kind>> {
  // One short line of sacct can stand for a million array tasks, so no history counts as small.
  const isSmall = (job.kind === "inventory" || job.kind === "status") && job.bytes.length <= INLINE_BYTES;
  const outcome = await (isSmall ? doJob(job) : inWorker(job, signal));
  if ("result" in outcome) return outcome.result;
  const { code, message, question, names } = outcome.refusal;
  throw new Problem(422, code, message, { errors: [{ path: question ?? "", message }], question, names });
}

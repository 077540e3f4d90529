import { parentPort, workerData } from "node:worker_threads";
import { doJob, type Job } from "../imports/jobs.ts";

const outcome = await doJob(workerData as Job);
const bytes = "result" in outcome && outcome.result instanceof Uint8Array ? outcome.result : undefined;
parentPort?.postMessage(outcome, bytes ? [bytes.buffer] : []);

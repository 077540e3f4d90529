import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { Problem } from "../http/problem.ts";
import { Crews } from "../threads/crew.ts";
import {
  type FromThread,
  type Report,
  type TaskResult,
  type ToThread,
  transferable,
  WISHES,
  type Work,
} from "../threads/protocol.ts";
import type { MainThread, TaskModule } from "../threads/task-module.ts";
import { type ThreadData, workerFile } from "../threads/thread.ts";

// Every thread runs this file. It does one task at a time, from any of the modules beside it.

const PROGRESS_STEP = 0.01;

class Cancelled extends Error {}

const { wish, hasPeers } = workerData as ThreadData;
const port = parentPort as MessagePort;
const send = (message: FromThread, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer);
const report = (report: Report): void => send({ report });

function throwIfCancelled(): void {
  if (Atomics.load(wish, 0) === WISHES.stop) throw new Cancelled();
}

const asked = new Map<number, (supplied: unknown) => void>();
let tickets = 0;

function ask(need: string, key: unknown): Promise<unknown> {
  return new Promise((resolve) => {
    asked.set(++tickets, resolve);
    send({ need, key, ticket: tickets });
  });
}

const crews = new Crews({ hasPeers, report, throwIfCancelled });
let reported = -Infinity;

const main: MainThread<object> = {
  supplies: new Proxy({}, { get: (_, need: string) => (key: unknown) => ask(need, key) }),
  throwIfCancelled,
  reportProgress(progress) {
    throwIfCancelled();
    if (progress - reported < PROGRESS_STEP) return;
    reported = progress;
    report({ progress });
  },
  reportFound: (found) => report({ found }),
  crew: (...parts) => crews.lead(...parts),
};

const contexts = new Map<string, unknown>();

async function perform(module: string, work: Work): Promise<unknown> {
  const { tasks, makeContext }: TaskModule = (await import(workerFile(module).href)).default;
  if (!contexts.has(module)) contexts.set(module, makeContext?.(main as MainThread<never>));
  const run = (task: string, input: unknown): unknown => tasks[task]?.(input, contexts.get(module));
  if ("help" in work) {
    const isWanted = (): boolean => Atomics.load(wish, 0) === WISHES.goOn;
    return crews.help(work.help, (input) => run(work.help.task, input), isWanted);
  }
  crews.leave();
  reported = -Infinity;
  return run(work.task, work.input);
}

/** Any other error ends the thread, whose caches it may have spoilt, and reaches the main thread as it is. */
function resultOf(error: unknown): TaskResult {
  if (error instanceof Cancelled) return { stopped: true };
  if (!(error instanceof Problem)) throw error;
  const { status, code, message: detail, members } = error;
  return { problem: { status, code, detail, members } };
}

port.on("message", async (message: ToThread) => {
  if ("round" in message) return crews.hear(message);
  if ("ticket" in message) {
    asked.get(message.ticket)?.(message.supplied);
    return asked.delete(message.ticket);
  }
  const result = await perform(message.module, message.work).then((output): TaskResult => ({ output }), resultOf);
  send({ result }, "output" in result ? transferable(result.output) : []);
});

import { type MessagePort, parentPort } from "node:worker_threads";
import { Problem } from "../http/problem.ts";
import { type FromWorker, type TaskTable, type ToWorker, transferable } from "./protocol.ts";

export interface MainThread<Supplies> {
  supplies: Supplies;
  reportProgress(share: number): void;
}

/** The worker's side of a `WorkerPool`. A `Problem` that a task throws is thrown again on the main thread. */
export function serveTasks<Tasks extends TaskTable<Tasks, Context>, Supplies extends object, Context = undefined>(
  tasks: Tasks,
  makeContext?: (main: MainThread<Supplies>) => Context,
): void {
  const port = parentPort as MessagePort;
  const send = (message: FromWorker, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer);

  // A worker has one task at a time, and a task asks for one thing at a time.
  let receive: (supplied: unknown) => void;
  const ask = (need: string, key: unknown): Promise<unknown> =>
    new Promise((resolve) => {
      receive = resolve;
      send({ need, key });
    });
  const supplies = new Proxy({} as Supplies, { get: (_, need: string) => (key: unknown) => ask(need, key) });
  const context = makeContext?.({ supplies, reportProgress: (progress) => send({ progress }) }) as Context;

  port.on("message", async (message: ToWorker) => {
    if ("supplied" in message) return receive(message.supplied);
    try {
      const output = await tasks[message.task as keyof Tasks](message.input as never, context);
      send({ output }, transferable(output));
    } catch (error) {
      // Anything else ends the worker, and reaches the main thread as its error.
      if (!(error instanceof Problem)) throw error;
      const { status, code, message: detail, members } = error;
      send({ problem: { status, code, detail, members } });
    }
  });
}

import { type MessagePort, parentPort } from "node:worker_threads";
import { Problem } from "../http/problem.ts";
import { type FromWorker, type Supplies, type ToWorker, transferable } from "../simulation/protocol.ts";
import { type Tasks, tasks } from "../simulation/tasks/index.ts";
import { Workbench } from "../simulation/tasks/workbench.ts";

const port = parentPort as MessagePort;
const send = (message: FromWorker, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer);

// A worker has one task at a time, and a task asks for one thing at a time.
let receive: (supplied: never) => void;

function ask(need: keyof Supplies): (key?: unknown) => Promise<never> {
  return (key) =>
    new Promise((resolve) => {
      receive = resolve;
      send({ need, key });
    });
}

const bench = new Workbench(
  { ruleBook: ask("ruleBook"), pools: ask("pools"), workload: ask("workload"), run: ask("run") },
  (progress) => send({ progress }),
);

port.on("message", async (message: ToWorker) => {
  if ("supplied" in message) return receive(message.supplied as never);
  try {
    const output = await tasks[message.task as keyof Tasks](message.input as never, bench);
    send({ output }, transferable(output));
  } catch (error) {
    // Anything else ends the worker, and reaches the main thread as its error.
    if (!(error instanceof Problem)) throw error;
    const { status, code, message: detail, members } = error;
    send({ problem: { status, code, detail, errors: members?.errors } });
  }
});

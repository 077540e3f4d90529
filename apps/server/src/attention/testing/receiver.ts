import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { atEnd } from "../../testing/scratch.ts";

/** A webhook that answers with these statuses, and then with 204. */
export async function startReceiver(statuses: number[] = []) {
  // biome-ignore lint/suspicious/noExplicitAny: tests read whatever shape came
  const received: any[] = [];
  const receiver = createServer(async (request, response) => {
    received.push({ ...((await json(request)) as object), authorization: request.headers.authorization });
    response.writeHead(statuses.shift() ?? 204).end();
  });
  await new Promise<void>((resolve) => receiver.listen(0, "127.0.0.1", resolve));
  atEnd(() => void receiver.close());
  return { received, webhookUrl: `http://usher:p%40ss@127.0.0.1:${(receiver.address() as AddressInfo).port}/hook` };
}

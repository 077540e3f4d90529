import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { SeatRequest } from "@usher/engine";
import { percentile } from "../harness.ts";

const CONNECTIONS = 32;
const ANSWER_HEAD = /^HTTP\/1\.1 (\d+)[\s\S]*?content-length: (\d+)[\s\S]*?\r\n\r\n/i;

export interface Load {
  /** Answers a second, refusals included: each is on record before it is given. */
  rate: number;
  p99Ms: number;
  /** Of the requests that were answered 201. */
  seats: number;
}

/** Calls back with each answer's status. Node's own client would cost as much as the server, on the same cores. */
function readAnswers(socket: Socket, onAnswer: (status: number) => void): void {
  let received = "";
  socket.setEncoding("latin1").on("data", (text) => {
    received += text;
    const head = ANSWER_HEAD.exec(received);
    if (head === null || received.length < head[0].length + Number(head[2])) return;
    received = "";
    onAnswer(Number(head[1]));
  });
}

/**
 * Sends the requests once each, or round and round for `forMs`.
 * Connections are shared out among the servers, and wait for each answer.
 */
export async function sendLoad(
  urls: readonly string[],
  token: string,
  requests: readonly SeatRequest[],
  forMs = Infinity,
): Promise<Load> {
  const head = `POST /api/v1/admissions HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\nContent-Type: application/json\r\n`;
  const messages = requests.map((request) => {
    const body = JSON.stringify(request);
    return Buffer.from(`${head}Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  });
  const sockets = Array.from({ length: CONNECTIONS }, (_, index) =>
    connect({ host: "127.0.0.1", port: Number(new URL(urls[index % urls.length] as string).port), noDelay: true }),
  );
  await Promise.all(sockets.map((socket) => once(socket, "connect")));

  const start = performance.now();
  const latencies: number[] = [];
  let next = 0;
  let seats = 0;
  async function converse(socket: Socket): Promise<void> {
    let index = 0;
    let sentAt = 0;
    function send(): void {
      sentAt = performance.now();
      if (forMs === Infinity ? next === messages.length : sentAt - start > forMs) socket.end();
      else {
        index = next++ % messages.length;
        socket.write(messages[index] as Buffer);
      }
    }
    readAnswers(socket, (status) => {
      latencies.push(performance.now() - sentAt);
      if (status === 201) seats += (requests[index] as SeatRequest).seats;
      if ([201, 202, 403, 409].includes(status)) send();
      else socket.destroy(new Error(`An admission was answered ${status}.`));
    });
    send();
    await once(socket, "close");
  }

  await Promise.all(sockets.map(converse));
  if (latencies.length < next) throw new Error("The server hung up before it had answered everything.");
  return { rate: (latencies.length * 1000) / (performance.now() - start), p99Ms: percentile(latencies, 99), seats };
}

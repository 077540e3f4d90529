import type { PushAnswer } from "@usher/server/contract";
import { connect } from "../api-client.ts";
import { readInput } from "../input/read-input.ts";
import { print } from "../output/print.ts";
import { formatTable } from "../output/table.ts";

export interface PushFlags {
  url: string;
  server?: string;
  staleAfter?: string;
  json?: boolean;
}

/** Sends a report as a poll. The exit status is 1 if it tells of a server that is down. */
export async function push(path: string, { url, server, staleAfter, json }: PushFlags): Promise<void> {
  const call = connect(url);
  const { bytes, writtenAt } = await readInput(path);
  // An age, unlike a time, does not depend on the two hosts' clocks agreeing.
  const age = (Math.max(0, Date.now() - writtenAt) / 1000).toFixed(3);
  const response = await call("POST", "/polls", { body: bytes, query: { server, staleAfter, age } });
  const answer = (await response.json()) as PushAnswer;
  const rows = answer.servers.map(({ server, features, error }) => [server, features, error ?? "up"]);
  console.log(json ? JSON.stringify(answer) : formatTable(["Server", "Features", "Health"], rows));
  print(
    answer.ignored.map((name) => `warning: ${name} is not in the inventory, and was ignored.`),
    process.stderr,
  );
  if (answer.servers.some(({ error }) => error !== undefined)) process.exitCode = 1;
}

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const cleanUps: (() => unknown)[] = [];

/** Has something undone when the test file ends, latest first. */
export function atEnd(undo: () => unknown): void {
  cleanUps.unshift(undo);
}

export async function cleanUp(): Promise<void> {
  for (const undo of cleanUps.splice(0)) await undo();
}

export function scratchDir(): string {
  const dir = mkdtempSync(join(tmpdir(), "usher-"));
  atEnd(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

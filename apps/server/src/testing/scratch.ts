import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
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

/**
 * A port that stays free until its user binds it, and again between a stop and a restart.
 * The kernel picks only higher ones, and a UDP socket of the same number keeps other tests off it.
 */
export async function freePort(): Promise<number> {
  const port = randomInt(20_000, 32_768);
  const claim = createSocket("udp4").unref();
  try {
    await once(claim.bind(port, "127.0.0.1"), "listening");
    const probe = createServer().listen(port, "127.0.0.1");
    await once(probe, "listening");
    await once(probe.close(), "close");
    return port;
  } catch (error) {
    claim.close();
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    return freePort();
  }
}

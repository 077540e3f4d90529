import { open } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { HISTORY_LIMIT_MB } from "@usher/server/imports/limits.ts";

export interface Input {
  text: string;
  /** When the text was written: a file's last change, or for a pipe the start of this command. */
  writtenAt: number;
}

/** Reads a file, or standard input for `-`. */
export async function readInput(path: string): Promise<Input> {
  const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  const checkSize = (size: number): void => {
    if (size > HISTORY_LIMIT_MB * 2 ** 20)
      throw new Error(`it is larger than ${HISTORY_LIMIT_MB} MB. Import a shorter period.`);
  };
  try {
    if (path === "-") {
      if (process.stdin.isTTY) throw new Error("name a file, or pipe the text in.");
      const bytes = await buffer(process.stdin);
      checkSize(bytes.length);
      return { text: decode(bytes), writtenAt: performance.timeOrigin };
    }
    const file = await open(path);
    try {
      const stats = await file.stat();
      checkSize(stats.size);
      return {
        text: decode(await file.readFile()),
        writtenAt: stats.isFile() ? stats.mtimeMs : performance.timeOrigin,
      };
    } finally {
      await file.close();
    }
  } catch (error) {
    throw new Error(`Cannot read ${path === "-" ? "standard input" : path}: ${(error as Error).message}`);
  }
}

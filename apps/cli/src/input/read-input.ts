import { open } from "node:fs/promises";

export interface Input {
  /** For messages. */
  name: string;
  bytes: Buffer;
  /** When it was written: a file's last change, or for a pipe the start of this command. */
  writtenAt: number;
}

/** That of a scenario, the largest thing that Usher reads. */
const LIMIT_MB = 400;

function requireWithin(limitMb: number, size: number): void {
  if (size > limitMb * 2 ** 20) throw new Error(`it is larger than ${limitMb} MB.`);
}

async function readPipe(pipe: AsyncIterable<Buffer>, limitMb: number): Promise<Omit<Input, "name">> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of pipe) {
    size += chunk.length;
    requireWithin(limitMb, size);
    chunks.push(chunk);
  }
  return { bytes: Buffer.concat(chunks), writtenAt: performance.timeOrigin };
}

async function readPath(path: string, limitMb: number): Promise<Omit<Input, "name">> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return await readPipe(file.createReadStream(), limitMb);
    requireWithin(limitMb, stats.size);
    return { bytes: await file.readFile(), writtenAt: stats.mtimeMs };
  } finally {
    await file.close();
  }
}

/** Reads a file, or standard input for `-`. */
export async function readInput(path: string, limitMb = LIMIT_MB): Promise<Input> {
  const name = path === "-" ? "stdin" : path;
  try {
    if (path === "-" && process.stdin.isTTY) throw new Error("name a file, or pipe the text in.");
    return { name, ...(await (path === "-" ? readPipe(process.stdin, limitMb) : readPath(path, limitMb))) };
  } catch (error) {
    throw new Error(`Cannot read ${name}: ${(error as Error).message}`);
  }
}

/** For text of which only the ASCII is read. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

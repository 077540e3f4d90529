import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { FileError } from "@usher/server/policy/files/read-rule-file.ts";
import { type ApiCall, ApiError, type CallOptions } from "../api-client.ts";
import { printable } from "../output/table.ts";

export interface SourceFile {
  name: string;
  bytes: Buffer;
}

export async function readSource(path: string): Promise<SourceFile> {
  if (path === "-") return { name: "stdin", bytes: await buffer(process.stdin) };
  const bytes = await readFile(path).catch((error: Error) => {
    throw new Error(`Could not read ${path}: ${error.message}`);
  });
  return { name: path, bytes };
}

/** One `file:line:` for each error, which editors and CI logs turn into links. */
export function invalidFile({ name }: SourceFile, errors: readonly FileError[]): Error {
  const lines = errors.map(({ line, path, message }) => printable(`${name}:${line}: ${path && `${path}: `}${message}`));
  return new Error([`${name} is not a valid rule file.`, ...lines].join("\n"));
}

export async function sendSource<Answer>(
  call: ApiCall,
  method: string,
  path: string,
  source: SourceFile,
  options: CallOptions,
): Promise<Answer> {
  try {
    return (await (await call(method, path, { ...options, body: source.bytes })).json()) as Answer;
  } catch (error) {
    const errors = error instanceof ApiError ? (error.problem.errors as FileError[] | undefined) : undefined;
    throw errors?.[0]?.line ? invalidFile(source, errors) : error;
  }
}

import type { MiddlewareHandler } from "hono";
import pLimit from "p-limit";

export interface ImportsService {
  /** Makes a request wait for its turn before its body is read, which bounds the memory of all imports together. */
  takeTurn: MiddlewareHandler;
  close(): void;
}

const IMPORTS_AT_ONCE = 2;

export async function startImports(_core: unknown): Promise<ImportsService> {
  const limit = pLimit(IMPORTS_AT_ONCE);
  return { takeTurn: (_c, next) => limit(next), close: (): void => {} };
}

import type { Result } from "hono/router";
import { TrieRouter } from "hono/router/trie-router";

/**
 * Paths such as /admissions/batch/check beside /admissions/:id/dispatch rule out Hono's quickest router, and walking
 * its trie takes a thirtieth of an admission's time. So a path that was declared letter for letter is looked up once.
 */
export class RememberingRouter<Handler> extends TrieRouter<Handler> {
  readonly #matches = new Map<string, Map<string, Result<Handler>>>();

  override add(method: string, path: string, handler: Handler): void {
    super.add(method, path, handler);
    this.#matches.set(path, new Map());
  }

  override match(method: string, path: string): Result<Handler> {
    const byMethod = this.#matches.get(path);
    const result = byMethod?.get(method) ?? super.match(method, path);
    byMethod?.set(method, result);
    return result;
  }
}

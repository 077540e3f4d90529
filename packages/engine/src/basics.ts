/** For code that every `usher` command loads as it starts. The index would bring the whole engine, and zod, with it. */

export { LIMITS } from "./catalog/limits.ts";
export { escapeControls } from "./describe/escape-controls.ts";
export type { Draw, Expiry, LicenceManager } from "./model/pool.ts";
export { UNCOUNTED } from "./model/pool.ts";
export * from "./time.ts";

import { LIMITS } from "@usher/engine";

// Until its users take these from the engine.
export { type Check, type CheckInput, checkSchema, checksSchema, type Expectation } from "@usher/engine";
export const CHECK_LIMITS = { checks: LIMITS.checks, requests: LIMITS.requestsInCheck } as const;

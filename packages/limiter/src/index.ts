/**
 * LSF's PROXYD_POLICIES token limiter. `parsePolicy` reads the line or a whole lsb.params, and `writePolicy` puts it
 * back. `TokenGate` grants tokens by it, for `simulateTokens` in virtual time and for the server's own API.
 */
export * from "./describe.ts";
export * from "./parse.ts";
export * from "./policy.ts";
export * from "./print.ts";
export * from "./run-scenario.ts";
export * from "./schemas.ts";
export * from "./simulate.ts";
export * from "./summarise.ts";
export * from "./token-gate.ts";
export * from "./workloads.ts";
export * from "./write-back.ts";

import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    execArgv: ["--import", new URL("./src/testing/register-tsx.js", import.meta.url).href],
    setupFiles: [fileURLToPath(new URL("./src/testing/setup.ts", import.meta.url))],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});

import { defineConfig } from "@playwright/test";
import { chromiumOnPath } from "./support/chromium.ts";

export default defineConfig({
  testMatch: "*.spec.ts",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // A test that needs its second try is still listed, as flaky.
  retries: process.env.CI ? 1 : 0,
  // Short, so that the end of a CI log still shows the failures of the suites before this one.
  reporter: process.env.CI ? "dot" : "list",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { executablePath: process.env.USHER_CHROMIUM ?? chromiumOnPath() },
    viewport: { width: 1440, height: 900 },
    locale: "en-GB",
    // Far from the server's zone, so that a time shown in the browser's zone is noticed.
    timezoneId: "America/Los_Angeles",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
});

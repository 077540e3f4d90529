import { chromium, type Page } from "@playwright/test";
import { chromiumOnPath } from "../../../e2e/support/chromium.ts";
import { TEST_TOKENS } from "./product.ts";

/** Runs `measure` with a browser page that is signed in as an admin. */
export async function withConsole<T>(measure: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: process.env.USHER_CHROMIUM ?? chromiumOnPath() });
  try {
    const extraHTTPHeaders = { Authorization: `Bearer ${TEST_TOKENS.admin}` };
    return await measure(await browser.newPage({ locale: "en", extraHTTPHeaders }));
  } finally {
    await browser.close();
  }
}

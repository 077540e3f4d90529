import { gzipSync } from "node:zlib";
import type { Page, Response } from "@playwright/test";

export const FIRST_LOAD_BUDGET_KB = 200;

/** Opens the rules page, and adds up every script that it fetches until the network is quiet, gzipped. */
export async function firstLoadKb(page: Page, origin: string): Promise<number> {
  const scripts: Promise<Buffer>[] = [];
  const keepScript = (response: Response): void => {
    if (new URL(response.url()).pathname.endsWith(".js")) scripts.push(response.body());
  };
  page.on("response", keepScript);
  await page.goto(origin);
  await page.getByRole("table").waitFor();
  await page.waitForLoadState("networkidle");
  page.off("response", keepScript);
  return (await Promise.all(scripts)).reduce((bytes, script) => bytes + gzipSync(script).length, 0) / 1000;
}

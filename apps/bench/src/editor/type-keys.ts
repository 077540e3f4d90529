import { fileURLToPath } from "node:url";
import type { BrowserContext, Page } from "@playwright/test";
import type { Contestant } from "./contestants.ts";

/** In milliseconds of the page's main thread: script, style, layout and paint. */
export interface Timings {
  openMs: number;
  /** Opening from a page that is already loaded. */
  enterMs: number;
  keyMs: number;
  /** The part of that which is script. */
  keyScriptMs: number;
  /** Whatever the editor put off until the keys stopped. */
  afterMs: number;
  rowsRendered: number;
  values: unknown[];
}

const KEYS = "thequickbrownfoxjumpsoverit";
const SETTLE_MS = 2000;

async function press(page: Page, key: string): Promise<void> {
  await page.keyboard.press(key);
  await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))");
}

interface TimedPage {
  page: Page;
  busyMs(metric?: string): Promise<number>;
}

async function timedPage(context: BrowserContext): Promise<TimedPage> {
  const page = await context.newPage();
  await page.addInitScript({ path: fileURLToPath(new URL("count-rows.js", import.meta.url)) });
  await page.addInitScript("try { localStorage.clear() } catch {}");
  const session = await context.newCDPSession(page);
  // Processor time, so that other work on the machine does not count.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function busyMs(metric = "TaskDuration"): Promise<number> {
    const { metrics } = await session.send("Performance.getMetrics");
    return (metrics.find(({ name }) => name === metric)?.value ?? Number.NaN) * 1000;
  }
  return { page, busyMs };
}

async function settle(page: Page, { row }: Contestant): Promise<void> {
  await page.waitForFunction((selector) => document.querySelector(selector), row, { polling: 100 });
  await page.waitForTimeout(SETTLE_MS);
}

async function timeEntering(context: BrowserContext, contestant: Contestant): Promise<number> {
  const { page, busyMs } = await timedPage(context);
  await contestant.load(page);
  await page.waitForTimeout(SETTLE_MS);
  const before = await busyMs();
  await contestant.enter(page);
  await settle(page, contestant);
  const enterMs = (await busyMs()) - before;
  await page.close();
  return enterMs;
}

/** Opens the editor and types into its fourth condition, drawing a frame for each key. */
export async function typeKeys(context: BrowserContext, contestant: Contestant): Promise<Timings> {
  const enterMs = await timeEntering(context, contestant);
  const { page, busyMs } = await timedPage(context);
  await contestant.open(page);
  await settle(page, contestant);
  const openMs = await busyMs();
  await page.locator(contestant.row).nth(3).locator("input").click();
  for (const key of ["End", "x"]) await press(page, key);

  const [before, scriptBefore] = [await busyMs(), await busyMs("ScriptDuration")];
  for (const key of KEYS) await press(page, key);
  const typed = await busyMs();
  const keyScriptMs = ((await busyMs("ScriptDuration")) - scriptBefore) / KEYS.length;
  await page.waitForTimeout(SETTLE_MS);
  const afterMs = (await busyMs()) - typed;
  const values = await contestant.values(page);

  await page.evaluate((row) => void Object.assign(window, { counted: { row, rows: new Set() } }), contestant.row);
  await press(page, "x");
  const rowsRendered = await page.evaluate<number>("counted.rows.size");
  await page.close();
  return { openMs, enterMs, keyMs: (typed - before) / KEYS.length, keyScriptMs, afterMs, rowsRendered, values };
}

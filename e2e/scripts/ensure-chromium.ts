// Makes sure that the browser tests have a Chromium: the one on PATH, Playwright's download, or Debian's package.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOnPath } from "../support/chromium.ts";

function run(command: string): boolean {
  console.log(`Getting Chromium: ${command}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, { shell: true, stdio: "inherit", env }).status === 0;
}

const isThere = (): boolean =>
  Boolean(process.env.USHER_CHROMIUM ?? chromiumOnPath()) || existsSync(chromium.executablePath());

// Root takes the package first: it brings the shared libraries that a bare container lacks and the download does not.
// Ubuntu's package of that name only points to a snap.
const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
const fromDebian = (): boolean => run("apt-get update -q; apt-get install -qy --no-install-recommends chromium");

if (!(isThere() || (canUseApt && fromDebian()) || run("playwright install chromium"))) {
  console.error(
    "The browser tests need Chromium. Install it so that it is on PATH, or set USHER_CHROMIUM to its path.",
  );
  process.exitCode = 1;
}

import { accessSync, constants, existsSync, readFileSync, statSync } from "node:fs";
import type { HookSettings } from "../hook-settings.ts";
import { type Diagnosis, judge, problem } from "./diagnosis.ts";

export function readIfPermitted(file: string): string {
  return permits(file, constants.R_OK) ? readFileSync(file, "utf8") : "";
}

function permits(file: string, mode: number): boolean {
  try {
    accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}

export function hasToken({ tokenFile }: HookSettings): boolean {
  return readIfPermitted(tokenFile).trim() !== "";
}

export function diagnoseTokenFile(settings: HookSettings): Diagnosis {
  const { tokenFile } = settings;
  if (!hasToken(settings)) {
    return problem(
      `${tokenFile} is empty or unreadable. Put a scheduler token in it, and run this as its owner or root.`,
    );
  }
  const isPrivate = (statSync(tokenFile).mode & 0o007) === 0;
  return judge(isPrivate, "The token is private.", `Anybody can read the token. Run: chmod 600 ${tokenFile}`);
}

export function diagnoseLogFile({ logFile, tokenFile }: HookSettings): Diagnosis {
  const isUsable = existsSync(logFile) && (!existsSync(tokenFile) || statSync(logFile).uid === statSync(tokenFile).uid);
  const remedy = `${logFile} is missing or another account's, so refusals go unrecorded. Create it for the token's owner.`;
  return judge(isUsable, `The log is ${logFile}.`, remedy, "warning");
}

/** The scripts name Node and Usher by their paths, which an upgrade of either can move. */
export function diagnoseScript(file: string): Diagnosis {
  if (!permits(file, constants.X_OK)) return problem(`${file} is missing or not executable. Run hook-config again.`);
  const words = Array.from(readIfPermitted(file).matchAll(/'([^'\n]*)'|\S+/g), ([word, quoted]) => quoted ?? word);
  const hook = words.findIndex((word) => word.endsWith("/hook.cjs"));
  const gone = hook > 0 && words.slice(hook - 1, hook + 1).find((path) => !existsSync(path));
  return judge(!gone, `${file} is in place.`, `${file} runs ${gone}, which is gone. Run hook-config again.`);
}

import { readFile } from "node:fs/promises";
import { text as readAll } from "node:stream/consumers";
import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("limiter")
    .description("work with LSF's PROXYD_POLICIES")
    .command("check")
    .description("validate the setting and say what it does")
    .argument("<file>", "an lsb.params, or a file with just the line; - for standard input")
    .action(check);
}

async function check(file: string): Promise<void> {
  const { CATEGORIES, describeLimits, parsePolicy, printLine, resolveLimits } = await import("@usher/limiter");
  const { stated, found, problems } = parsePolicy(
    await (file === "-" ? readAll(process.stdin) : readFile(file, "utf8")),
  );
  if (problems.length > 0) {
    for (const { line, column, message } of problems) console.error(`${file}:${line}:${column}: ${message}`);
    process.exitCode = 1;
    return;
  }
  console.log(found ? printLine(stated) : "There is no PROXYD_POLICIES, so the defaults apply.");
  for (const category of CATEGORIES)
    console.log(`${category}: ${describeLimits(category, resolveLimits(stated[category]))}`);
}

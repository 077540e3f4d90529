import type { Command } from "commander";
import { decode, readInput } from "../input/read-input.ts";
import { print } from "../output/print.ts";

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
  const { name, bytes } = await readInput(file);
  const { stated, found, problems } = parsePolicy(decode(bytes));
  if (problems.length > 0) {
    print(
      problems.map(({ line, column, message }) => `${name}:${line}:${column}: ${message}`),
      process.stderr,
    );
    process.exitCode = 1;
    return;
  }
  console.log(found ? printLine(stated) : "There is no PROXYD_POLICIES, so the defaults apply.");
  for (const category of CATEGORIES)
    console.log(`${category}: ${describeLimits(category, resolveLimits(stated[category]))}`);
}

import { VERSION } from "@usher/server/version";
import { Command } from "commander";
import * as advise from "./commands/advise.ts";
import * as importing from "./commands/import.ts";
import * as limiter from "./commands/limiter.ts";
import * as operation from "./commands/operation.ts";
import * as options from "./commands/options.ts";
import * as policy from "./commands/policy.ts";
import * as schedulers from "./commands/schedulers.ts";
import * as serve from "./commands/serve.ts";
import * as simulate from "./commands/simulate.ts";
import { guardConsole } from "./output/print.ts";

const PROGRAMMING_ERRORS = [TypeError, ReferenceError, RangeError];

/** Commands import what they need inside their actions, so that each starts quickly. */
export async function runProgram(argv: string[]): Promise<void> {
  const program = new Command("usher")
    .description("Write, test and enforce the rules that give batch jobs licence seats")
    .version(VERSION)
    .showHelpAfterError("Add --help for usage.");
  for (const commands of [serve, operation, policy, simulate, advise, importing, options, limiter, schedulers])
    commands.register(program);

  guardConsole();
  // A reader such as `head` may leave before the output ends.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof Error) || PROGRAMMING_ERRORS.some((type) => error instanceof type)) throw error;
    console.error(`usher: ${error.message}`);
    process.exitCode = 1;
  }
}

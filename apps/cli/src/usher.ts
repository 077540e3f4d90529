#!/usr/bin/env node
// A scheduler runs a hook several times for each job, so hooks skip the argument parser and every other command.
if (process.argv[2] === "hook") {
  const { runHook } = await import("./hooks/run-hook.ts");
  await runHook(process.argv.slice(3));
} else {
  const { runProgram } = await import("./program.ts");
  await runProgram(process.argv);
}

export {};

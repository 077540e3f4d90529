import type { Command } from "commander";
import { addHistoryFlags, collect } from "../input/history-flags.ts";
import type { SimulateFlags } from "../simulate/simulate-files.ts";

export function register(program: Command): void {
  const command = program
    .command("simulate")
    .description("replay a scenario or a history against rules, with no server")
    .argument(
      "<files...>",
      "a scenario in JSON, or the files of a history that usher import reads; - for standard input",
    )
    .option("--rules <file>", "a rule file, as usher export writes it; its pools are used too")
    .option("--pools <file>", "a rule file with pools, or the output of usher import --json")
    .option("--compare <file>", "a rule file to compare with: each section that it has replaces that of --rules")
    .option("--outage <server=from[/to]>", "take a server down between two ISO 8601 instants; may be repeated", collect)
    .option("--max-retries <count>", "how often a deferred job asks again (default: 3)")
    .option("--waiting", "a job that finds no seat waits (the default for a history)")
    .option("--no-waiting", "a job that finds no seat is refused")
    .option("--overtake <seconds>", "how long smaller jobs may overtake a waiting one (default: 1800)")
    .option("--json", "print every result and the summary as JSON")
    .option("--csv <file>", "also write every request and its result to this file");
  addHistoryFlags(command).action(async (files: string[], flags: SimulateFlags) => {
    const { simulateFiles } = await import("../simulate/simulate-files.ts");
    await simulateFiles(files, flags);
  });
}

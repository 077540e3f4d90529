import type { Command } from "commander";
import { urlOption } from "../api-client.ts";
import type { ImportFlags } from "../import/import-file.ts";
import type { PushFlags } from "../import/push.ts";
import { addHistoryFlags } from "../input/history-flags.ts";

const EXAMPLES = `
Examples:
  lmutil lmstat -a -c 27000@lic01 | usher import
  usher import debug.log --time-zone Europe/Berlin --json > week.json
  lmutil lmstat -a -c 27000@lic01 | usher import --push --server 27000@lic01`;

export function register(program: Command): void {
  const command = program
    .command("import")
    .description("read lmstat or rlmstat output, a FlexLM debug log, sacct output or CSV")
    .argument("[file]", "the file, or - for standard input", "-")
    .option("--json", "print JSON, as the API answers")
    .option(
      "--pools <file>",
      "a rule file or JSON with pools: a report is merged into them, and a history's licences are looked up there",
    )
    .option("--server <host:port>", "the server that a report is about, where it may not say");
  addHistoryFlags(command)
    .option("--push", "send a report to a running Usher, as a poll")
    .option(
      "--stale-after <seconds>",
      "with --push: when its servers become unhealthy unless pushed again (default: 300)",
    )
    .addOption(urlOption())
    .addHelpText("after", EXAMPLES)
    .action(async (file: string, flags: ImportFlags & PushFlags & { push?: boolean }): Promise<void> => {
      if (flags.push) await (await import("../import/push.ts")).push(file, flags);
      else await (await import("../import/import-file.ts")).importFile(file, flags);
    });
}

import { type Command, Option } from "commander";
import { urlOption } from "../api-client.ts";
import type { ImportFlags } from "../import/import-files.ts";
import type { PushFlags } from "../import/push.ts";
import { addHistoryFlags } from "../input/history-flags.ts";

const EXAMPLES = `
Examples:
  lmutil lmstat -a -c 27000@lic01 | usher import
  usher import debug.log* --time-zone Europe/Berlin --json > week.json
  usher import lmstat-every-5-minutes.log --json > month.json
  usher import license.dat MLM.opt debug.log* --json > site.json && usher simulate site.json
  lmutil lmstat -a -c 27000@lic01 | usher import --push --server 27000@lic01`;

export function register(program: Command): void {
  const command = program
    .command("import")
    .description("read status reports, licence and options files, FlexLM and RLM logs, sacct output, lsb.acct or CSV")
    .argument("[files...]", "any of them, gzipped or not; - for standard input", ["-"])
    .option("--json", "print JSON, as the API answers")
    .option(
      "--pools <file>",
      "a rule file or JSON with pools: a report is merged into them, and a history's licences are looked up there",
    )
    .option("--server <host:port>", "the server that a report is about, where it may not say")
    .addOption(
      new Option("--manager <name>", "whose options file it is (default: as it looks)").choices(["flexlm", "rlm"]),
    )
    .addOption(
      new Option(
        "--seats <how>",
        "with --pools: whether a licence file adds to a server's seats or replaces them",
      ).choices(["add", "replace"]),
    )
    .option("--projects", "jobs set LM_PROJECT or RLM_PROJECT to their scheduler's project");
  addHistoryFlags(command)
    .option("--push", "send a report to a running Usher, as a poll")
    .option(
      "--stale-after <seconds>",
      "with --push: when its servers become unhealthy unless pushed again (default: 300)",
    )
    .addOption(urlOption())
    .addHelpText("after", EXAMPLES)
    .action(async (files: string[], flags: ImportFlags & PushFlags & { push?: boolean }): Promise<void> => {
      if (!flags.push) return (await import("../import/import-files.ts")).importFiles(files, flags);
      const { push } = await import("../import/push.ts");
      for (const file of files) await push(file, flags);
    });
}

import { type Command, Option } from "commander";
import { urlOption } from "../api-client.ts";
import type { OptionsFlags } from "../options/write-options.ts";

const EXAMPLES = `
Usher never tells a licence server to reread. RLM does so by itself at midnight.

Examples:
  usher options --check /opt/flexlm/MLM.opt
  usher options --write /opt/flexlm/MLM.opt && lmutil lmreread -c 27000@lic01 -vendor MLM`;

export function register(program: Command): void {
  program
    .command("options")
    .description("write the rules that are meant for desktops into a FlexLM or RLM options file")
    .option("--write <file>", "replace the file, and keep the old one beside it")
    .addOption(
      new Option("--check <file>", "show what would change, and exit with 1 if anything would").conflicts("write"),
    )
    .option("--force", "write even if recent users would be newly refused")
    .option("--vendor <name>", "whose file it is (default: the one that it is named after, or the only one)")
    .addOption(new Option("--manager <name>", "(default: as polled, or as the file looks)").choices(["flexlm", "rlm"]))
    .option("--encoding <name>", "of the file, where it is not UTF-8")
    .addOption(urlOption())
    .addHelpText("after", EXAMPLES)
    .action(
      async (flags: OptionsFlags): Promise<void> => (await import("../options/write-options.ts")).writeOptions(flags),
    );
}

import { type Command, Option } from "commander";
import { urlOption } from "../api-client.ts";

const FILE = "a rule file in YAML or JSON, or - for standard input";

function basedOnOption(): Option {
  return new Option(
    "--based-on <fingerprint>",
    "the saved set as usher diff showed it, in place of the file's basedOn",
  );
}

export function register(program: Command): void {
  program
    .command("validate")
    .description("check a rule file, analyse its rules and run its checks; needs no server")
    .argument("[file]", `${FILE}; without one, the server's saved set`)
    .option("--strict", "fail on warnings too")
    .option("--json", "print the result as JSON")
    .addOption(new Option("--time-zone <zone>", "the server's time zone (default: this host's)"))
    .addOption(new Option("--hook-timeout <seconds>", "the server's setting of that name").env("USHER_HOOK_TIMEOUT"))
    .addOption(urlOption())
    .addHelpText("after", "\nExit status: 0 sound, 1 unreadable or invalid, 2 an error finding or a failing check.")
    .action(async (file, options) => (await import("../policy/validate.ts")).validateCommand(file, options));

  program
    .command("export")
    .description("write the saved rules, reservations, lists, pools and checks as one file")
    .argument("[file]", "where to write (default: standard output)")
    .addOption(new Option("--format <format>", "(default: json for a .json file, else yaml)").choices(["yaml", "json"]))
    .addOption(urlOption())
    .action(async (file, options) => (await import("../policy/export.ts")).exportCommand(file, options));

  program
    .command("diff")
    .description("show what applying a rule file would change")
    .argument("<file>", FILE)
    .option("--exit-code", "exit with 2 if anything would change")
    .option("--json", "print the result as JSON, with each document before and after")
    .addOption(
      new Option("--markdown", "print the whole review, with findings and a replay, for a pull request").conflicts(
        "json",
      ),
    )
    .addOption(
      new Option("--workload <id>", "what --markdown replays (default: the last four weeks of live traffic)")
        .implies({ markdown: true })
        .conflicts("json"),
    )
    .addOption(urlOption())
    .action(async (file, options) => (await import("../policy/diff.ts")).diffCommand(file, options));

  program
    .command("apply")
    .description("save a rule file as one revision, unless the saved set has changed since it was read")
    .argument("<file>", FILE)
    .option(
      "--override <reason>",
      "allow a change that breaks a check or denies everything, or as an admin skip approval",
    )
    .option("--covers <token>", "from a refusal: the override then covers only what that refusal listed")
    .addOption(basedOnOption())
    .addOption(new Option("--force", "apply whatever has changed meanwhile").conflicts("basedOn"))
    .addOption(urlOption())
    .addHelpText(
      "after",
      "\nExit status: 0 applied, 1 failed, 2 refused as out of date or in need of an override or approval.",
    )
    .action(async (file, options) => (await import("../policy/apply.ts")).applyCommand(file, options));

  program
    .command("propose")
    .description("open a proposal of what applying a rule file would change")
    .argument("<file>", FILE)
    .option("--title <text>", "(default: from the file's name)")
    .option("--description <text>", "why, for its reviewers")
    .addOption(basedOnOption())
    .addOption(new Option("--force", "propose it whatever has changed meanwhile").conflicts("basedOn"))
    .option("--json", "print the proposal as JSON")
    .addOption(urlOption())
    .addHelpText("after", "\nExit status: 0 proposed or nothing to propose, 1 failed, 2 refused as out of date.")
    .action(async (file, options) => (await import("../policy/propose.ts")).proposeCommand(file, options));
}

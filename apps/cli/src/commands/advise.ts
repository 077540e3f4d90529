import { type Command, Option } from "commander";
import type { AdviseFlags, SeatFlags, UsageFlags } from "../advise/flags.ts";
import { urlOption } from "../api-client.ts";
import { addHistoryFlags } from "../input/history-flags.ts";

const FILE = "a scenario in JSON, or any history that usher import reads; - for standard input";

function addReplayFlags(command: Command): Command {
  command
    .option("--rules <file>", "a rule file, as usher export writes it; its pools and checks are used too")
    .option("--pools <file>", "a rule file with pools, or the output of usher import --json")
    .option("--overtake <seconds>", "how long smaller jobs may overtake a waiting one (default: 1800)")
    .option("--demand <factor>", "a what-if: this many times the demand, from 0.1 to 10", "1")
    .option("--json", "print the answer as the API gives it");
  return addHistoryFlags(command);
}

export function register(program: Command): void {
  const advise = program
    .command("advise")
    .description("how many seats to buy, which rules to write, and who used what");

  const seats = advise
    .command("seats", { isDefault: true })
    .description("the renewal table of a history or, with no file, of a server's live traffic; or size one pool")
    .argument("[file]", FILE)
    .option("--pool <vendor:feature>", "size this pool, and print its curve")
    .option("--server <host:port>", "with --pool: whose seats to vary (default: the pool's first)")
    .option("--price <amount>", "with --pool: a yearly price of a seat, in place of the server's own")
    .option("--percentile <percent>", "the share of jobs that must start in time", "95")
    .option("--wait <minutes>", "how long they may wait", "15")
    .option("--desktops <percent>", "the share of desktop checkouts that must find a seat at once", "99")
    .addOption(new Option("--csv", "print the renewal table as CSV for a spreadsheet").conflicts(["json", "pool"]))
    .option("--days <count>", "with no file: how many days of live traffic (default: 91)")
    .addOption(urlOption());
  addReplayFlags(seats).action(async (file: string | undefined, flags: SeatFlags) => {
    await (await import("../advise/seats.ts")).adviseSeats(file, flags);
  });

  const rules = advise
    .command("rules")
    .description("suggest rules that lower the cost or the waits")
    .argument("<file>", FILE);
  addReplayFlags(rules).action(async (file: string, flags: AdviseFlags) => {
    await (await import("../advise/rules.ts")).adviseRules(file, flags);
  });

  const usage = advise
    .command("usage")
    .description("seat-hours, cost and waits of a replay or, with no file, of a server's live traffic")
    .argument("[file]", FILE)
    .addOption(
      new Option("--by <grouping>", "one row for each")
        .choices(["project", "user", "group", "pool", "server", "day"])
        .default("project"),
    )
    .addOption(new Option("--csv", "print CSV for a spreadsheet").conflicts("json"))
    .option("--from <date>", "the first day, as 2027-03-01 (default: a file's first, or 30 days up to --to)")
    .option("--to <date>", "the last day (default: a file's last, or today)")
    .addOption(urlOption());
  addReplayFlags(usage).action(async (file: string | undefined, flags: UsageFlags) => {
    await (await import("../advise/usage.ts")).adviseUsage(file, flags);
  });
}

import type { Command } from "commander";

export interface HistoryFlags {
  encoding?: string;
  timeZone?: string;
  source?: string;
  server?: string;
  asksAt?: string;
  headerLine?: string;
  vendor?: string;
  licence?: string[];
  column?: string[];
  dateOrder?: string;
  durationUnit?: string;
  startDate?: string;
  for?: string[];
}

/** For a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The flags that say how to read a history; `readHistory` checks their values. */
export function addHistoryFlags(command: Command): Command {
  return command
    .option("--encoding <name>", "of files that are not UTF-8, such as windows-1252 or shift_jis")
    .option("--time-zone <zone>", "IANA zone of times without an offset (default: this host's)")
    .option("--source <whose>", "jobs or desktops: whose checkouts logs alone, or tables alone, show (default: jobs)")
    .option("--vendor <name>", "vendor of licences that are in no pool")
    .option("--licence <name=vendor[:feature]>", "the pool of one licence; may be repeated", collect)
    .option(
      "--asks-at <when>",
      "eligible if jobs wait for licences, start if they wait for nodes (default: as the data says)",
    )
    .option("--header-line <number>", "the line of a CSV file's header")
    .option("--column <field=header>", "the CSV column of a field, such as user=Owner; may be repeated", collect)
    .option("--date-order <order>", "day-first or month-first, for dates such as 03/04/2027")
    .option("--duration-unit <unit>", "milliseconds, seconds, minutes or hours, for durations that name none")
    .option("--start-date <YYYY-MM-DD>", "the first day of a history without dates")
    .option(
      "--for <file:setting=value>",
      "server, headerLine, dateOrder, durationUnit or column.FIELD for one file; may be repeated",
      collect,
    );
}

import { runSchedulerCommand, type SchedulerAccess } from "../host.ts";

/** Has Slurm's commands print times as seconds since 1970, and read them in UTC. */
export function withPlainTimes<Access extends SchedulerAccess>(access: Access): Access {
  return { ...access, environment: { ...access.environment, SLURM_TIME_FORMAT: "%s", TZ: "UTC0" } };
}

/** Named fields, not `scontrol show job`. Their separator is one that no user's text can foresee. */
export function squeue<Field extends string>(
  access: SchedulerAccess,
  fields: readonly Field[],
  ...filters: string[]
): Record<Field, string>[] {
  const separator = `|${Math.random().toString(36).slice(2, 10)}|`;
  const format = fields.map((field) => `${field}:${separator}`).join(",");
  const output = runSchedulerCommand(withPlainTimes(access), "squeue", "--all", "-h", "-O", format, ...filters);
  const values = `\n${output}`.split(separator);
  const rows: Record<string, string>[] = [];
  for (let first = 0; first + fields.length < values.length; first += fields.length) {
    const row: Record<string, string> = {};
    fields.forEach((field, index) => {
      // A row starts with the line break that ended the one before.
      const value = (values[first + index] as string).slice(index === 0 ? 1 : 0);
      row[field] = value === "(null)" ? "" : value;
    });
    rows.push(row);
  }
  return rows as Record<Field, string>[];
}

/** `scontrol show WHAT`, as one record of `Name=value` pairs for each line. */
export function showRecords(access: SchedulerAccess, what: string): Partial<Record<string, string>>[] {
  return runSchedulerCommand(withPlainTimes(access), "scontrol", "--oneliner", "show", what)
    .split("\n")
    .map((line) => Object.fromEntries(Array.from(line.matchAll(/(\w+)=(\S*)/g), ([, name, value]) => [name, value])));
}

/** Slurm's names for the nodes, and then their host names, which are what a licence server prints. */
export function nodeNames(access: SchedulerAccess, ...filters: string[]): string[] {
  const rows = runSchedulerCommand(access, "sinfo", "--all", "-h", "-N", "-o", "%N %n", ...filters).split("\n");
  return [...new Set([0, 1].flatMap((column) => rows.flatMap((row) => row.split(" ")[column] || [])))];
}

/** A setting's values. Newer releases list some as `Name[0]`, `Name[1]`. */
export type Configuration = (name: string) => string[];

export function readConfiguration(access: SchedulerAccess): Configuration {
  const lines = Array.from(runSchedulerCommand(access, "scontrol", "show", "config").matchAll(/^(\w+)\S* *= (.+)$/gm));
  return (name) => lines.flatMap(([, found, value = ""]) => (found === name && value !== "(null)" ? [value] : []));
}

export function hasItem(lists: string[], item: string): boolean {
  return lists.some((list) => list.toLowerCase().split(",").includes(item.toLowerCase()));
}

/** The account that runs the controller, and so its hooks. Slurm prints it as `slurm(64030)`. */
export function slurmUser(configured: Configuration): string | undefined {
  return configured("SlurmUser")[0]?.replace(/\(\d+\)$/, "");
}

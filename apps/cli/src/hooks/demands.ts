import type { HookSettings } from "./hook-settings.ts";

/** A resource that a job asks its scheduler for. It may be memory as well as a licence. */
export type Demand = { name: string; count: number };
/** Any one of the lists would do for the job. */
export type Alternatives = Demand[][];
export type Seats = { vendor: string; feature: string; seats: number };

const MAX_ALTERNATIVES = 64;

/** The seats that Usher manages among the demands, one entry for each pool. */
export function managedSeats(demands: Demand[], licences: HookSettings["licences"]): Seats[] {
  const pools = new Map(Object.entries(licences).map(([name, pool]) => [name.toLowerCase(), pool]));
  const totals = new Map<string, number>();
  for (const { name, count } of demands) {
    const key = name.toLowerCase();
    const pool = pools.get(key) ?? pools.get(key.replace(/@.*/, ""));
    if (pool !== undefined && count > 0) totals.set(pool, (totals.get(pool) ?? 0) + count);
  }
  return Array.from(totals, ([pool, total]) => {
    const colon = pool.indexOf(":");
    return { vendor: pool.slice(0, colon), feature: pool.slice(colon + 1), seats: Math.ceil(total) };
  });
}

/** Slurm's `name[@server][:count]`, joined by `,` (all) or `|` (any). It also takes `;` for `,` and `*` or `=` for `:`. */
export function parseSlurmLicences(text: string): Alternatives {
  return text.split("|").map((list) =>
    list.split(/[,;]/).map((item) => {
      const [name = "", count = "1"] = item.trim().split(/[:*=]/);
      return { name, count: Number(count) };
    }),
  );
}

/** What `/task` and `/host` multiply an amount by. */
export type JobSize = { tasks: number; hosts: number };

/** The `rusage[…]` sections of an LSF resource requirement, such as `rusage[a=1:b=2:duration=5m, c=1 || d=1]`. */
export function parseLsfRequirement(text: string, size: JobSize): Alternatives {
  return text.split(/(?<=\})\s*\|\|/).flatMap((requirement) => {
    const choices = Array.from(requirement.matchAll(/rusage\s*\[([^[\]]*)\]/gi), ([, usage = ""]) => usage.split(","))
      .flat()
      .map((choice) => choice.split("||").map((usage) => parseUsage(usage, size)));
    return choices.reduce<Alternatives>(
      (lists, options) =>
        lists.flatMap((list) => options.map((option) => [...list, ...option])).slice(0, MAX_ALTERNATIVES),
      [[]],
    );
  });
}

function parseUsage(usage: string, size: JobSize): Demand[] {
  return usage.split(":").map((item) => {
    const [name = "", amount = ""] = item.split("=");
    // Of a requirement in phases, such as (4 1), the job needs the largest.
    const largest = Math.max(0, ...(amount.match(/\d*\.?\d+/g) ?? []).map(Number));
    const times = /\/\s*task/i.test(amount) ? size.tasks : /\/\s*host/i.test(amount) ? size.hosts : 1;
    return { name: name.trim(), count: largest * times };
  });
}

/** LSF's lists of the form `name amount name amount`. */
export function parsePairs(text: string): Demand[] {
  return Array.from(text.matchAll(/(\S+)\s+(\S+)/g), ([, name = "", count]) => ({ name, count: Number(count) }));
}

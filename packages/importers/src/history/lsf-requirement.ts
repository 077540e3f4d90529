/** A resource that a job asks its scheduler for. It may be memory as well as a licence. */
export type Demand = { name: string; count: number };
/** Any one of the lists would do for the job. */
export type Alternatives = Demand[][];

const MAX_ALTERNATIVES = 64;

/** What `/task` and `/host` multiply an amount by. */
export type JobSize = { tasks: number; hosts: number };

/** The resources that a site reserves for each task or host without a job saying so, as its ReservationUsage does. */
export type CountedPer = Record<string, "task" | "host">;

/** The `rusage[…]` sections of an LSF resource requirement, such as `rusage[a=1:b=2:duration=5m, c=1 || d=1]`. */
export function parseLsfRequirement(text: string, size: JobSize, countedPer: CountedPer = {}): Alternatives {
  return text.split(/(?<=\})\s*\|\|/).flatMap((requirement) => {
    const choices = Array.from(requirement.matchAll(/rusage\s*\[([^[\]]*)\]/gi), ([, usage = ""]) => usage.split(","))
      .flat()
      .map((choice) => choice.split("||").map((usage) => parseUsage(usage, size, countedPer)));
    return choices.reduce<Alternatives>(
      (lists, options) =>
        lists.flatMap((list) => options.map((option) => [...list, ...option])).slice(0, MAX_ALTERNATIVES),
      [[]],
    );
  });
}

function parseUsage(usage: string, size: JobSize, countedPer: CountedPer): Demand[] {
  return usage.split(":").map((item) => {
    const [name = "", amount = ""] = item.split("=");
    // Of a requirement in phases, such as (4 1), the job needs the largest.
    const largest = Math.max(0, ...(amount.match(/\d*\.?\d+/g) ?? []).map(Number));
    const per = /\/\s*(job|task|host)/i.exec(amount)?.[1]?.toLowerCase() ?? countedPer[name.trim()];
    const times = per === "task" ? size.tasks : per === "host" ? size.hosts : 1;
    return { name: name.trim(), count: largest * times };
  });
}

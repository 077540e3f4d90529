const START = Date.UTC(2027, 2, 1);
const SPAN_MS = 28 * 86_400_000;
const HOUR_MS = 3_600_000;

const wallTime = (instant: number): string => new Date(instant).toISOString().slice(0, 19);

function lines(header: string, count: number, line: (index: number, at: number) => string): string {
  return [header, ...Array.from({ length: count }, (_, index) => line(index, START + (index * SPAN_MS) / count))].join(
    "\n",
  );
}

/** Three servers, each with `features` features of five checkouts. */
export function statusReport(features: number): string {
  const section = (host: string): string =>
    lines(`License server status: 27000@${host}\nacme: UP v11.19.0\nFeature usage info:`, features, (index) =>
      lines(
        `Users of f${index}:  (Total of 10 licenses issued;  Total of 5 licenses in use)`,
        5,
        (user) => `    user${user} node${user} /dev/tty (v1.0) (${host}/27000 ${user + 1}), start Mon 3/1 8:00`,
      ),
    );
  return ["Flexible License Manager status on Mon 3/1/2027 09:00", ...["a", "b", "c"].map(section)].join("\n");
}

/** Every other line checks in what was checked out 201 lines above. */
export function debugLog(count: number): string {
  return lines(" 0:00:00 (lmgrd) TIMESTAMP 3/1/2027", count, (index, at) => {
    const [kind, job] = index % 2 === 0 ? ["OUT", index] : ["IN", Math.abs(index - 201)];
    return `${wallTime(at).slice(11)} (acme) ${kind}: "f${job % 38}" user${job % 499}@node${job % 97}  (2 licenses)`;
  });
}

export function sacct(count: number): string {
  return lines("JobID|User|Group|Account|Partition|Submit|Start|End|AllocTRES", count, (job, at) => {
    const times = [at, at + 60_000, at + HOUR_MS].map(wallTime).join("|");
    return `${job}|user${job % 499}|eng|chip|short|${times}|billing=1,cpu=1,license/f${job % 38}=2,mem=4G,node=1`;
  });
}

export function csv(count: number): string {
  return lines(
    "start,end,vendor,feature,user,host,seats",
    count,
    (job, at) => `${wallTime(at)},${wallTime(at + HOUR_MS)},acme,f${job % 38},user${job % 499},node${job % 97},2`,
  );
}

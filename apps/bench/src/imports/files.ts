import { DAY_MS, HOUR_MS } from "@usher/engine";

const START = Date.UTC(2027, 2, 1);
const SPAN_MS = 26 * DAY_MS;

const wallTime = (instant: number): string => new Date(instant).toISOString().slice(0, 19);

function lines(header: string, count: number, line: (index: number, at: number) => string): string {
  return [header, ...Array.from({ length: count }, (_, index) => line(index, START + (index * SPAN_MS) / count))].join(
    "\n",
  );
}

/** Three servers, whose features have five checkouts each. */
export function statusReport(count: number): string {
  const features = Math.round(count / 18);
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

/** A report every five minutes, of ten features with nine checkouts each. A checkout lasts for 36 reports. */
export function savedReports(count: number): string {
  const printed = (report: number, withYear = false): string => {
    const at = wallTime(START + report * 300_000);
    return `Mon ${monthAndDay(at)}${withYear ? `/${at.slice(0, 4)}` : ""} ${at.slice(11, 16)}`;
  };
  const checkout = (report: number, seat: number): string => {
    const since = report - ((report + 4 * seat) % 36);
    return `    ${client(Math.abs(since) + seat, " ")} /dev/tty (v1.0) (lic1/27000 ${seat + 1}), start ${printed(since)}`;
  };
  return lines("", Math.round(count / 104), (report) =>
    lines(
      `Flexible License Manager status on ${printed(report, true)}\nLicense server status: 27000@lic1\nacme: UP v11.19.0\nFeature usage info:`,
      10,
      (feature) =>
        lines(`Users of f${feature}:  (Total of 10 licenses issued;  Total of 9 licenses in use)`, 9, (seat) =>
          checkout(report, seat),
        ),
    ),
  );
}

/** Every other line checks in what was checked out 201 lines above. */
function checkouts(
  header: string,
  count: number,
  line: (kind: "OUT" | "IN", job: number, at: string) => string,
): string {
  return lines(header, count, (index, at) =>
    index % 2 === 0 ? line("OUT", index, wallTime(at)) : line("IN", Math.abs(index - 201), wallTime(at)),
  );
}

const client = (job: number, between = "@"): string => `user${job % 499}${between}node${job % 97}`;
const monthAndDay = (at: string): string => `${at.slice(5, 7)}/${at.slice(8, 10)}`;

export function debugLog(count: number): string {
  return checkouts(
    " 0:00:00 (lmgrd) TIMESTAMP 3/1/2027",
    count,
    (kind, job, at) => `${at.slice(11)} (acme) ${kind}: "f${job % 38}" ${client(job)}  (2 licenses)`,
  );
}

export function rlmDebugLog(count: number): string {
  return checkouts(
    "03/01 00:00 (acme) Server started on lic1",
    count,
    (kind, job, at) =>
      `${monthAndDay(at)} ${at.slice(11, 16)} (acme) ${kind}: f${job % 38} v2.0 by ${client(job)} (2 licenses)`,
  );
}

export function rlmReportLog(count: number): string {
  const header = "RLM Report Log Format 0, version 14.1\nISV: acme, RLM version 14.1\nSTART lic1 03/01/2027 00:00";
  return checkouts(header, count, (kind, job, at) => {
    const [handle, time] = [job.toString(16), `${monthAndDay(at)} ${at.slice(11)}`];
    return kind === "OUT"
      ? `OUT f${job % 38} 2.0 1 ${client(job, " ")} "" 2 8 0 ${handle} ${handle} 4d2 "chip" "" "" ${time}`
      : `IN 1 f${job % 38} 2.0 ${client(job, " ")} "" 2 6 0 ${handle} ${time}`;
  });
}

export function lsbAcct(count: number): string {
  return lines("", count, (job, at) => {
    const [submit, wants] = [Math.floor(at / 1000), `rusage[mem=${job % 16}00.00,f${job % 38}=2.00:duration=1m]`];
    return (
      `"JOB_FINISH" "10.1" ${submit + 3600} ${job} 1001 33554434 1 ${submit} 0 0 ${submit + (job % 200)} "user${job % 499}" "short" "${wants}" "" "" "login1" "work" "" "" "" "${submit}.${job}" ` +
      `0 1 "node${job % 97}" 64 86.0 "" "run ${job}" ${"0 ".repeat(19)}"" "chip" 0 1 "" "" 0 2048 0 "" "" "" "" 0 "" 0 "" -1 "" "" "" "" -1 "" "" 0 "" 0 "" "" 0 0 0 7200 2048 "select[type == any] ${wants} " "" -1 "" -1 0`
    );
  });
}

/** Four lines for each feature. */
export function licenceFile(count: number): string {
  return lines(
    "SERVER lic1 0a0b0c0d 27000\nVENDOR acme",
    count,
    (index) => `INCREMENT f${index >> 2} acme 2.0 30-jun-209${index % 4} 10 SIGN="${index} 11BB"`,
  );
}

export function licenceList(count: number): string {
  return lines(
    "Feature  Version  #licenses  Expires  Vendor",
    count,
    (index) => `f${index >> 2}    2.0    10    30-jun-209${index % 4}    acme`,
  );
}

/** Mostly groups' members, with a rule for every fiftieth line. */
export function optionsFile(count: number): string {
  return lines("", count, (index) => {
    const [feature, group] = [`f${Math.floor(index / 250)}`, `GROUP g${index % 499}`];
    const rules = [
      `INCLUDE ${feature} ${group}`,
      `EXCLUDE ${feature} USER u${index}`,
      `MAX 4 ${feature} ${group}`,
      `RESERVE 1 ${feature} ${group}`,
    ];
    return index % 50 < 5
      ? (rules[Math.floor(index / 50) % 5] ?? `TIMEOUT ${feature} 900`)
      : `${group} u${index} v${index}`;
  });
}

export function sacct(count: number): string {
  return lines("JobID|User|Group|Account|Partition|Submit|Start|End|AllocTRES", count, (job, at) => {
    const times = [at, at + (job % 200) * 1000, at + HOUR_MS].map(wallTime).join("|");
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

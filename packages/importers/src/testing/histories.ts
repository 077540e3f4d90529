import { MINUTE_MS } from "@usher/engine";
import type { HistoryOptions } from "../history/history.ts";
import { parseHistory } from "../history/parse-history.ts";

export function read(text: Parameters<typeof parseHistory>[0], options: Partial<HistoryOptions> = {}) {
  return parseHistory(text, { timeZone: "UTC", now: Date.UTC(2027, 5, 1), ...options });
}

/** Each request as "user, when it asked, minutes held". */
export function timeline({ start, requests }: ReturnType<typeof read>) {
  return requests.map(({ user, atMs, durationMs }) => {
    return `${user} ${new Date(Date.parse(start) + atMs).toISOString().slice(0, 16)} ${durationMs / MINUTE_MS}`;
  });
}

export const DEBUG_LOG = ` 8:00:00 (lmgrd) TIMESTAMP 3/1/2027
 9:00:00 (acme) OUT: "solver" ana@n01  (2 licenses)
 9:10:00 (acme) DENIED: "solver" bo@n02  (Licensed number of users already reached. (-4,342))
 9:30:00 (acme) IN: "solver" ana@n01  (2 licenses)
`;

export const SACCT = `JobID|JobName|User|Group|Account|Partition|Submit|Start|End|AllocTRES|ReqTRES
11|fit|ana|eng|chip|short|2027-03-01T09:00:00|2027-03-01T09:05:00|2027-03-01T09:35:00|cpu=1,license/solver=2,node=1|cpu=1,license/solver=2
11.batch|batch|||chip||2027-03-01T09:05:00|2027-03-01T09:05:00|2027-03-01T09:35:00|cpu=1,license/solver=2|
12|plain|bo|eng|chip|short|2027-03-01T09:01:00|2027-03-01T09:01:00|2027-03-01T09:02:00|cpu=1|cpu=1
`;

export const CSV = `Start,End,Vendor,Feature,User,Host,Seats
2027-03-01 09:00:00,2027-03-01 09:30:00,acme,solver,ana,n01,2
2027-03-14 17:00:00,2027-03-14 18:00:00,acme,solver,bo,n02,1
`;

export const RLM_DEBUG_LOG = `03/01 08:00 (flow) Server started on rlm1 (hostid: 0a0b0c0d) for:
03/01  9:00 (flow) OUT: cfd v2.0 by ana@n01 (4 licenses)
03/01 09:10 (flow) DENIED: (1) cfd v2.0 to bo@n02
03/01 09:10 (flow)         All licenses in use
03/01 09:15 (flow) DENIED: (1) cfd v9.0 to cy@n03
03/01 09:15 (flow)         License server does not support this version
03/01 09:30 (flow) IN: (client exit) cfd v2.0 by ana@n01 (4 licenses)
03/01 09:31 (flow) OUT: cfd v2.0 by bo@n02 own data
03/01 09:41 (flow) IN: cfd v2.0 by bo@n02 own data
`;

export const reportLog = (
  start: string,
  lines: string,
  format = 0,
) => `RLM Report Log Format ${format}, version 14.1, authenticated
ISV: flow, RLM version 14.1 BL3
START rlm1 ${start}
PRODUCT cfd 2.0 1 4 0 4 "" "" "" "" "" "" 0 0 0 0
${lines}
`;

export const RLM_REPORT_LOG = reportLog(
  "03/01/2027 08:00",
  `OUT cfd 2.0 1 ana n01 "" 4 4 0 1a 1a 77 "chip" "" "" 03/01 09:00:00
QUE cfd 2.0 bo n02 "own data" 1 1b "" "" "" 03/01 09:10:00
DENY cfd 2.0 cy n03 "" 1 -10 1 03/01 09:15
IN 1 cfd 2.0 ana n01 "" 4 0 0 1a 03/01 09:30:00
OUT cfd 2.0 1 bo n02 "own data" 1 1 0 1b 1b 78 "" "" "" 03/01 09:31:00
IN 1 cfd 2.0 bo n02 "own data" 1 0 0 1b 03/01 09:41:00`,
);

/** A record of LSF 10.1. Times are minutes after 09:00 on 1 March 2027; a start of null is a job that never ran. */
export function lsbRecord({
  id = 7,
  user = "ana",
  submit = 0,
  start = 0 as number | null,
  end = 30,
  wants = "rusage[mem=900,solver=2.00:duration=1m]",
  effective = "select[type == any] ",
  hosts = ["n01"],
  index = 0,
} = {}) {
  const at = (minutes: number | null) => (minutes === null ? 0 : Date.UTC(2027, 2, 1, 9, minutes) / 1000);
  const ranOn = [hosts.length, ...hosts.map((host: string) => `"${host}"`)].join(" ");
  return (
    `"JOB_FINISH" "10.1" ${at(end)} ${id} 1001 33554434 ${hosts.length} ${at(submit)} 0 0 ${at(start)} "${user}" "short" "${wants}" "" "" "login1" "work" "" "" "" "1.${id}" ` +
    `1 "big" ${ranOn} 64 86.0 "fit ""a"" 1" "run ""x"" 2" ${"-1 ".repeat(19)}"" "chip" 0 1 "" "" ${index} 2048 0 "" "" "" "" 0 "" 0 "" -1 "/${user}" ` +
    `"" "" "" -1 "" "" 0 "" 0 "" "" 0 0 0 7200 2048 "${effective}" "" -1 "" -1 0\n`
  );
}

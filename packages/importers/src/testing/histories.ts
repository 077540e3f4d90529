import type { HistoryOptions } from "../history/history.ts";
import { parseHistory } from "../history/parse-history.ts";

export function read(text: string, options: Partial<HistoryOptions> = {}) {
  return parseHistory(text, { timeZone: "UTC", now: Date.UTC(2027, 5, 1), ...options });
}

/** Each request as "user, when it asked, minutes held". */
export function timeline({ start, requests }: ReturnType<typeof read>) {
  return requests.map(({ user, atMs, durationMs }) => {
    return `${user} ${new Date(Date.parse(start) + atMs).toISOString().slice(0, 16)} ${durationMs / 60_000}`;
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

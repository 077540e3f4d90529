import { type ColumnMapping, isKnownColumn, missingColumns, suggestColumns } from "../history/columns.ts";
import { isSacct, isSacctColumn } from "../history/sacct.ts";
import { ImportError, type ImportErrorCode } from "../import-error.ts";
import { normaliseText } from "../lines.ts";
import type { Wording } from "../messages.ts";
import { managersIn } from "../status/managers/table.ts";
import { findLayout, type TableLayout } from "../table/find-layout.ts";

/** How much of a file's beginning tells its kind. */
export const HEAD_LENGTH = 65_536;

/** What each kind of file is imported as. */
export const FILE_KINDS = {
  status: "inventory",
  "licence-list": "inventory",
  licence: "inventory",
  options: "policy",
  "debug-log": "history",
  "rlm-debug-log": "history",
  "rlm-report-log": "history",
  sacct: "history",
  "lsb-acct": "history",
  csv: "history",
} as const;

type FileKind = keyof typeof FILE_KINDS;
export type FileUse = (typeof FILE_KINDS)[FileKind];
type OtherKind = keyof Wording["otherKinds"];

export type Recognised =
  | { kind: Exclude<FileKind, "sacct" | "csv"> }
  | { kind: "sacct" | "csv"; layout: TableLayout }
  | { kind: undefined; other: OtherKind | undefined };

/** What the user has said of a table. */
export interface TableHints {
  columns?: ColumnMapping;
  headerLine?: number;
}

const line = (pattern: RegExp): RegExp => new RegExp(`^[ \\t\\uFEFF]*(?:${pattern.source})`, "im");

const RECORDS = [
  ["rlm-report-log", line(/RLM Report Log Format \d/)],
  ["rlm-debug-log", line(/\d\d?\/\d\d? +\d\d?:\d\d(?::\d\d)? +\(\S{1,64}\)/)],
  ["debug-log", line(/(?:\d{4}[-/]\d\d[-/]\d\d[T ] ?)?\d\d?:\d\d:\d\d\S{0,16}(?: +[\d:]{7,8})?[ \t]+\(\S{1,64}\)/)],
  ["lsb-acct", line(/"JOB_FINISH" "/)],
] as const;

const STATEMENTS = [
  ["licence-list", line(/Feature\s+Version\s+#\s?licen[sc]es/)],
  ["licence", line(/(?:FEATURE|INCREMENT|LICENSE)(?:[\s\\]+[^\s\\]+){3}[\s\\]+(?:permanent|\d+-\w+-\d+)\s/)],
  ["options", line(/(?:INCLUDE|EXCLUDE|EXEMPT)\w*[ \t].{0,200}\b(?:USER|HOST|\w*GROUP|DISPLAY|INTERNET|\w*PROJECT)\b/)],
  ["options", line(/(?:RESERVE|MAX)[ \t]+\d+[ \t]+\S+[ \t]+\S|(?:\w+_)?GROUP[ \t]+[^\s,;]+[ \t]+[^\s,;]+(?:\s|$)/)],
  [
    "options",
    line(
      /(?:AUTO_ROLLOVER|ROTATE|TIMEOUTALL|REPORTLOG|DEBUGLOG|NOLOG|GROUPCASEINSENSITIVE)[ \t]+\S|(?:TIMEOUT|LINGER) \S+ \d/,
    ),
  ],
] as const;

const PASSWORD_RECORD = /^[ \t]*USER +[^\s,;|]+[ :]\S/m;

/** Files that licence admins have, and that could pass for a table or for one of the kinds above. */
const OTHERS: [OtherKind, RegExp][] = [
  ["json", /^\s*(?:\{\s*["}]|\[\s*[{["\]])/],
  ["markup", /^\s*<[?!a-z]/i],
  ["ruleFile", /^(?:rules|reservations|pools):\s*(?:$|\[)/m],
  ["lsbEvents", /^"JOB_(?:NEW|START|STATUS)" "/m],
  ["lsfConfiguration", /^Begin (?:Parameters|Queue|Resource|Host)\b/m],
  ["lsfReport", /^Job <\d+|^Accounting information about jobs/m],
  ["pbsLog", /^\d\d\/\d\d\/\d{4} \d\d:\d\d:\d\d;[A-Z];/m],
  ["swf", /^; *(?:Version|MaxJobs|Computer):/m],
  ["sacctColumns", /^ *JobID +[A-Z].*\n-{4,} /m],
  ["flexlmReportLog", /^(?:FLEX\w+|FlexNet\b.{0,20}) Report Log/im],
];

/** The kind of a file, by its beginning. */
export function recognise(text: string, { columns = {}, headerLine }: TableHints = {}): Recognised {
  const head = normaliseText(text.slice(0, HEAD_LENGTH));
  if (text.length <= HEAD_LENGTH && head.trim() === "") return { kind: undefined, other: "empty" };
  const [other] = OTHERS.find(([, pattern]) => pattern.test(head)) ?? [];
  if (other) return { kind: undefined, other };
  const [record] = RECORDS.find(([, pattern]) => pattern.test(head)) ?? [];
  if (record) return { kind: record };

  // Before any table is looked for, since a table's header is quoted in messages.
  if (PASSWORD_RECORD.test(head) && !/\d:\d\d/.test(head)) return { kind: "options" };

  // A table of its own, which could pass for one of requests.
  const managers = managersIn(head);
  if (managers.includes("dsls")) return { kind: "status" };
  if (line(/(?=.{0,400}\bEditor ?Id\b).{0,400}\bIn ?use\b/).test(head))
    return { kind: undefined, other: "changedDsls" };

  const given = Object.values(columns);
  const isKnown = (name: string): boolean => given.includes(name) || isKnownColumn(name) || isSacctColumn(name);
  const layout = head.includes("\0") && head.indexOf("\0") < 4 ? undefined : findLayout(head, isKnown, headerLine);
  if (layout && isSacct(layout)) return { kind: "sacct", layout };
  if (layout && missingColumns(suggestColumns(layout.header)).length === 0) return { kind: "csv", layout };
  const [statement] = STATEMENTS.find(([, pattern]) => pattern.test(head)) ?? [];
  // `lmstat -i` has the banner of a report, and no seats in use.
  const isList =
    statement === "licence-list" && !line(/Users of \S+:/).test(head) && managers.every((id) => id === "flexlm");
  if (managers.length > 0 && !isList) return { kind: "status" };
  if (statement) return { kind: statement };
  if (line(/(?:SERVER|HOST) +\S+ +\S|USE_SERVER/).test(head) && !/\d:\d\d/.test(head))
    return { kind: undefined, other: "clientLicence" };
  if (layout?.isProven) return { kind: "csv", layout };
  return { kind: undefined, other: head.includes("\0") ? "binary" : undefined };
}

/** Says what a file is, where it is not what was wanted. */
export function describeMisfit(found: Recognised, wording: Wording): string | undefined {
  if (found.kind) return wording.otherUse(wording.kinds[found.kind]);
  return found.other && wording.unreadKind(wording.otherKinds[found.other]);
}

export function wrongKind(wanted: FileUse, found: Recognised, wording: Wording): ImportError {
  const codes: Record<FileUse, ImportErrorCode> = {
    inventory: "NotAReport",
    policy: "NotAnOptionsFile",
    history: "NotAHistory",
  };
  const sentences = [describeMisfit(found, wording), wording.wanted[wanted]];
  return new ImportError(codes[wanted], sentences.filter(Boolean).join(" "));
}

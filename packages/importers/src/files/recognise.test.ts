import { expect, it } from "vitest";
import { parseInventory } from "../status/parse-status.ts";
import { CSV, DEBUG_LOG, lsbRecord, RLM_DEBUG_LOG, RLM_REPORT_LOG, read, SACCT } from "../testing/histories.ts";
import { LICENCE_FILE, LICENCE_LIST, lmstat, OPTIONS_FILE, RLMSTAT, users } from "../testing/reports.ts";
import { recognise } from "./recognise.ts";
import { decodeText } from "./text-file.ts";

it.each([
  ["status", lmstat(users("solver", 4, 2))],
  ["status", RLMSTAT],
  ["licence-list", LICENCE_LIST],
  ["licence", LICENCE_FILE],
  ["options", OPTIONS_FILE],
  ["options", OPTIONS_FILE.replaceAll(" ", "\t")],
  ["debug-log", DEBUG_LOG],
  ["rlm-debug-log", RLM_DEBUG_LOG],
  ["rlm-report-log", RLM_REPORT_LOG],
  ["sacct", SACCT],
  ["lsb-acct", lsbRecord()],
  ["csv", CSV],
  ["csv", "Group\tUser\tFeature\tTime\neng\tana\tsolver\t2027-03-01"],
])("knows a file of the kind %s", (kind, text) => {
  expect(recognise(text).kind).toBe(kind);
  expect(recognise(`\uFEFF${text.replaceAll("\n", "\r\n")}`).kind).toBe(kind);
});

it.each([
  ['{"requests": [{"user": "ana", "seats": 1}]}', /it is JSON/],
  ["\n", /it is empty/],
  ["<html>a,b,c\n1,2,3", /XML or HTML/],
  ['"JOB_NEW" "10.1" 1 2', /lsb.events/],
  ["03/01/2027 09:00:00;E;7.pbs;user=ana", /PBS/],
  ["JobID   User\n------ -----\n7  ana", /run sacct with -P/],
  [OPTIONS_FILE, /another kind: Options file/],
  ["Dear all, the server, as you know,\nis down today, sorry", /^This is not a history/],
  ["2027-03-01 09:00:00,123 INFO a, b\n2027-03-01 09:00:01,456 INFO c, d", /^This is not a history/],
])("names %j, and never takes it for CSV", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

it("names a log that is given as a report, the file that it is in, and binary files", () => {
  expect(() => parseInventory([{ name: "x.log", text: DEBUG_LOG }])).toThrow(/^x.log: .* FlexLM debug log/);
  expect(() => decodeText(Buffer.from("PK\x03\x04"))).toThrow(/spreadsheet or a ZIP/);
  expect(() => read(Buffer.from(CSV, "utf16le").toString())).toThrow(/UTF-16/);
});

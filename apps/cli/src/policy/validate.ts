import { analyze } from "@usher/analysis";
import { compilePolicy, countOf, listErrors } from "@usher/engine";
import { readConfig } from "@usher/server/config";
import type { Session } from "@usher/server/contract";
import { readRuleFile, runChecks } from "@usher/server/offline";
import { connect } from "../api-client.ts";
import { type Input, readInput } from "../input/read-input.ts";
import { invalidRuleFile, print } from "../output/print.ts";
import { EXIT_FOUND, failedCheckLine, findingLine } from "./report.ts";

interface ValidateOptions {
  url: string;
  strict?: boolean;
  json?: boolean;
  timeZone?: string;
  hookTimeout?: string;
}

type Subject = { source: Pick<Input, "name" | "bytes"> } & Pick<Session, "timeZone" | "hookTimeoutMs">;

async function fileSubject(path: string, options: ValidateOptions): Promise<Subject> {
  const config = readConfig({ "hook-timeout": options.hookTimeout }, { TZ: options.timeZone ?? process.env.TZ });
  return { source: await readInput(path), timeZone: config.timeZone, hookTimeoutMs: config.hookTimeoutMs };
}

async function savedSubject(url: string): Promise<Subject> {
  const call = connect(url);
  const { timeZone, hookTimeoutMs } = (await (await call("GET", "/session")).json()) as Session;
  const bytes = Buffer.from(await (await call("GET", "/policy")).arrayBuffer());
  return { source: { name: url, bytes }, timeZone, hookTimeoutMs };
}

export async function validateCommand(path: string | undefined, options: ValidateOptions): Promise<void> {
  const { source, ...settings } = await (path === undefined ? savedSubject(options.url) : fileSubject(path, options));
  const read = readRuleFile(source.bytes, "en");
  if (!read.ok) {
    if (options.json) console.log(JSON.stringify({ errors: read.errors }, null, 2));
    throw invalidRuleFile(source.name, read.errors);
  }

  const { rules = [], reservations = [], lists = [], pools = [], checks = [] } = read.file;
  const set = { rules, reservations, lists };
  const [missing] = listErrors(set);
  if (missing) {
    // Taking the list for empty would give false findings and false results.
    throw new Error(
      `${source.name} uses the list "${missing.list}" and has no lists section. Add one, or try the file against the saved lists with usher diff --markdown.`,
    );
  }
  const { findings, undecided } = analyze({ ...set, pools, now: Date.now(), ...settings });
  const policy = compilePolicy({ ...set, ...settings });
  const results = await runChecks(checks, { ...set, policy }, "en", Date.now());
  const failed = results.filter(({ passed }) => !passed);
  const errors = findings.filter(({ severity }) => severity === "error");
  if (failed.length > 0 || (options.strict ? findings : errors).length > 0) process.exitCode = EXIT_FOUND;
  if (options.json) return console.log(JSON.stringify({ findings, undecided, checks: results }, null, 2));

  const totals = [
    `${countOf(rules.length, "rule")} and ${countOf(reservations.length, "reservation")}:`,
    `${countOf(errors.length, "error")}, ${countOf(findings.length - errors.length, "warning")},`,
    `${results.length - failed.length} of ${countOf(results.length, "check")} passing.`,
  ];
  print([
    ...findings.map(findingLine),
    ...failed.map((result) => `failed: ${failedCheckLine(result)}`),
    ...(undecided.length > 0 ? [`note: too intricate to analyse fully: ${undecided.join(", ")}`] : []),
    ...(pools.length === 0 ? ["note: there are no pools, so names and targets were not checked."] : []),
    totals.join(" "),
  ]);
}

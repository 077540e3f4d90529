/**
 * What the command line shares with the server, so that it reads files alike without one running.
 * Importing any of it loads all of it, so what every command needs (`config`, `settings`, `version`) is exported apart.
 */

export { judgeChecks } from "./advice/judge-checks.ts";
export { Problem } from "./http/problem.ts";
export { HISTORY_LIMIT_MB, OPTIONS_LIMIT_MB } from "./imports/limits.ts";
export { unpackFiles } from "./imports/unpack.ts";
export { readRuleFile } from "./policy/files/read-rule-file.ts";
export { runChecks } from "./policy/run-checks.ts";
export { answerJson } from "./simulation/answer-json.ts";
export { readScenario } from "./simulation/read-scenario.ts";
export { csvHeader, csvRows } from "./simulation/row-export.ts";

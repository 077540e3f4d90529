import type { Locale } from "@usher/engine";
import { messages, type Words } from "./messages.ts";
import {
  type ParamsFile,
  POLICY_SETTING,
  type Span,
  type Statement,
  scanParamsFile,
  sliceSpan,
  statementsNamed,
  trimSpan,
} from "./params-file.ts";
import { excerpt, type Fault, parseValue } from "./parse-value.ts";
import { findConflicts, LARGEST_VALUE, readValue, type StatedPolicy } from "./policy.ts";

export const MAX_TEXT_LENGTH = 1_000_000;
const MAX_PROBLEMS = 20;
const CONCURRENT_SETTING = "MAX_CONCURRENT_QUERY";

/** `line` and `column` count from 1; `offset` from 0. */
export type Problem = { message: string; line: number; column: number; offset: number; length: number };

export type ParsedPolicy = {
  stated: StatedPolicy;
  maxConcurrentQuery?: number;
  /** False for an empty text, or a file that has no PROXYD_POLICIES. */
  found: boolean;
  /** True when the text has a Parameters section or other settings, so that it is worth writing back to. */
  isFile: boolean;
  /** True when `stated` holds all that was written, even if its values conflict. */
  complete: boolean;
  problems: Problem[];
};

/** Reads a bare value, the whole line, or a whole `lsb.params`. The policy is valid when there are no problems. */
export function parsePolicy(text: string, locale: Locale = "en"): ParsedPolicy {
  const words = messages[locale];
  const unreadable = whyUnreadable(text, words);
  if (unreadable)
    return { stated: {}, found: false, isFile: false, complete: false, problems: [locate(text, unreadable)] };

  const file = scanParamsFile(text);
  const faults: Fault[] = [];
  const value = holdsSettings(file)
    ? findPolicy(file, faults, words)
    : unquote({ text: file.code, start: 0 }, faults, words);
  const maxConcurrentQuery = findConcurrentLimit(file, faults, words);
  const { stated, places, faults: valueFaults } = parseValue(value ?? { text: "", start: 0 }, words);
  const conflicts = findConflicts(stated, maxConcurrentQuery, locale).map(
    ({ category, attribute, message }): Fault => ({ at: places.get(`${category}.${attribute}`) as Span, message }),
  );
  const problems = faults
    .concat(valueFaults, conflicts)
    .sort((a, b) => a.at.start - b.at.start)
    .slice(0, MAX_PROBLEMS)
    .map((fault) => locate(text, fault));
  const isFile = file.hasSection || (holdsSettings(file) && file.statements.length > (value ? 1 : 0));
  const found = value !== undefined && file.statements.length > 0;
  const complete = faults.length + valueFaults.length === 0;
  return { stated, maxConcurrentQuery, found, isFile, complete, problems };
}

export function describeProblem({ line, column, message }: Problem, locale: Locale = "en"): string {
  return messages[locale].at(line, column, message);
}

function whyUnreadable(text: string, words: Words): Fault | undefined {
  if (text.length > MAX_TEXT_LENGTH) return { at: { text: "", start: 0 }, message: words.tooLong(MAX_TEXT_LENGTH) };
  const nul = text.indexOf("\0");
  return nul < 0 ? undefined : { at: { text: "\0", start: nul }, message: words.notText };
}

/** A bare value may run over several lines, so `max=5` at the start of one is no setting. LSF's all have an underscore. */
function holdsSettings({ hasSection, statements }: ParamsFile): boolean {
  const isSetting = ({ name, rest }: Statement): boolean =>
    name.text.toUpperCase() === POLICY_SETTING || (rest.text.startsWith("=") && name.text.includes("_"));
  return hasSection || statements.some(isSetting);
}

function findPolicy(file: ParamsFile, faults: Fault[], words: Words): Span | undefined {
  for (const { name, rest } of file.statements) {
    const holdsPolicy = /^=[\s"']*(?:query|submission|other)\s*\[/i.test(rest.text);
    if (holdsPolicy && name.text.toUpperCase() !== POLICY_SETTING) {
      faults.push({ at: name, message: words.misspeltSetting(excerpt(name)) });
    }
  }
  return findSetting(file, POLICY_SETTING, faults, words);
}

function findConcurrentLimit(file: ParamsFile, faults: Fault[], words: Words): number | undefined {
  const value = findSetting(file, CONCURRENT_SETTING, faults, words);
  if (value === undefined) return undefined;
  const limit = readValue(value.text.trim());
  if (limit === undefined) {
    faults.push({ at: value, message: words.badValue(CONCURRENT_SETTING, excerpt(value), LARGEST_VALUE) });
  }
  return limit;
}

function findSetting(file: ParamsFile, name: string, faults: Fault[], words: Words): Span | undefined {
  const [setting, ...repeats] = statementsNamed(file, name);
  if (setting === undefined) return undefined;
  for (const repeat of repeats) faults.push({ at: repeat.name, message: words.repeated(name) });
  if (file.hasSection && !setting.inSection) faults.push({ at: setting.name, message: words.outsideSection(name) });
  if (setting.rest.text.startsWith("=")) return unquote(sliceSpan(setting.rest, 1), faults, words);
  faults.push({ at: setting.name, message: words.expected("=", name) });
  return undefined;
}

function unquote(span: Span, faults: Fault[], words: Words): Span {
  const value = trimSpan(span);
  const quote = value.text[0];
  if (quote !== '"' && quote !== "'") return value;
  const end = value.text.indexOf(quote, 1);
  if (end < 0) {
    faults.push({ at: sliceSpan(value, 0, 1), message: words.unclosedQuote });
    return sliceSpan(value, 1);
  }
  const trailing = trimSpan(sliceSpan(value, end + 1));
  if (trailing.text !== "") faults.push({ at: trailing, message: words.unexpected(excerpt(trailing)) });
  return sliceSpan(value, 1, end);
}

function locate(text: string, { at, message }: Fault): Problem {
  const lines = text.slice(0, at.start).split(/\r\n?|\n/);
  const column = (lines.at(-1) as string).length + 1;
  return { message, line: lines.length, column, offset: at.start, length: at.text.length };
}

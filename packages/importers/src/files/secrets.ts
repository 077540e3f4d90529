import { excerpt } from "../lines.ts";

/** Each leaves enough of a line to find it by. */
const SECRETS: [RegExp, string][] = [
  // A record of an RLM options file, which holds a password.
  [/^(\W{0,4}USER)\s.*/is, "$1 …"],
  // An old licence has its key as a bare word.
  [/\b((?:FEATURE|INCREMENT|UPGRADE|PACKAGE|LICENSE)\s+\S+\s+\S+)\s+\d[\d.]*\s.*/s, "$1 …"],
  [/\b((?:SIGN\d?|sig|AUTH|_ck|\w{0,16}(?:key|passw(?:or)?d))\s?=\s?)(?:"[^"]*"?|[^\s"]*)/gi, "$1…"],
  // The rest of a signature that was wrapped.
  [/^(?:[\dA-F]{4} ){2,}.*|^(?=.*\d)[\w+*=~/]{20,}["\\ ]*$|^[\dA-F ]+"$/s, "…"],
];

/** A line of a file as it may be shown: short, and without passwords, keys or signatures. */
export function quote(line: string): string {
  return SECRETS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), excerpt(line));
}

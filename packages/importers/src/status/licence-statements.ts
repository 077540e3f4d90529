import { eachStatement, MAX_RECORD_LENGTH } from "../lines.ts";

const KEYWORD =
  /^(?:FEATURE|INCREMENT|LICENSE|PACKAGE|UPGRADE|SERVER|HOST|VENDOR|DAEMON|ISV|USE_SERVER|FEATURESET|CUSTOMER)(?:\s|$)/i;
const CONTINUATION =
  /^\w+=|^[\w+*=~/ ]*"|^(?:[\dA-F]{4} ?)+$|^(?:SUPERSEDE|replace|TS_OK|BORROW|ONE_TS_OK|FLOAT_OK|HOST_BASED|USER_BASED|named_user)(?:\s|$)/i;
const SERVER = /^(?:SERVER|HOST)\s/i;

/** A licence has a keyword, two names, a version, a date and a count. */
const isCutShort = (text: string): boolean =>
  /^(?:FEATURE|INCREMENT|LICENSE)(?:\s+\S+){0,4}$/i.test(text.slice(0, 1_000));
const hasOddQuotes = (text: string): boolean => text.includes('"') && text.split('"').length % 2 === 0;

/** Visits a licence file's statements. RLM continues a line without a backslash, and mail breaks one anywhere. */
export function eachLicenceStatement(text: string, visit: (statement: string, number: number) => void): void {
  let begun = "";
  let first = 0;
  let isInQuotes = false;
  eachStatement(text, (line, number) => {
    const mayGoOn = !KEYWORD.test(line) && begun !== "" && begun.length <= MAX_RECORD_LENGTH && !SERVER.test(begun);
    if (mayGoOn && (isInQuotes || isCutShort(begun) || CONTINUATION.test(line))) begun += ` ${line}`;
    else {
      if (begun !== "") visit(begun, first);
      [begun, first, isInQuotes] = [line, number, false];
    }
    isInQuotes = isInQuotes !== hasOddQuotes(line);
  });
  if (begun !== "") visit(begun, first);
}

import { eachStatement, MAX_RECORD_LENGTH } from "../lines.ts";

const KEYWORD =
  /^(?:FEATURE|INCREMENT|LICENSE|PACKAGE|UPGRADE|SERVER|HOST|VENDOR|DAEMON|ISV|USE_SERVER|FEATURESET|CUSTOMER)(?:\s|$)/i;
const CONTINUATION =
  /^\w+=|^[\w+*=~/ ]*"|^(?:[\dA-F]{4} ?)+$|^(?:SUPERSEDE|replace|TS_OK|BORROW|ONE_TS_OK|FLOAT_OK|HOST_BASED|USER_BASED|named_user)(?:\s|$)/i;
/** A licence line's keyword, two names, version, date and count. */
const FIXED_FIELDS = /^(?:\S+\s+){5}\S/;

const hasOddQuotes = (text: string): boolean => text.split('"').length % 2 === 0;

/** Visits a licence file's statements. RLM continues a line without a backslash, and mail breaks one anywhere. */
export function eachLicenceStatement(text: string, visit: (statement: string, number: number) => void): void {
  let begun = "";
  let first = 0;
  let isInQuotes = false;
  eachStatement(text, (line, number) => {
    const isCutShort = /^(?:FEATURE|INCREMENT|LICENSE)/i.test(begun) && begun.length < 300 && !FIXED_FIELDS.test(begun);
    const mayGoOn = begun !== "" && begun.length <= MAX_RECORD_LENGTH && !/^(?:SERVER|HOST)\s/i.test(begun);
    if (mayGoOn && !KEYWORD.test(line) && (isInQuotes || isCutShort || CONTINUATION.test(line))) begun += ` ${line}`;
    else {
      if (begun !== "") visit(begun, first);
      [begun, first, isInQuotes] = [line, number, false];
    }
    isInQuotes = isInQuotes !== hasOddQuotes(line);
  });
  if (begun !== "") visit(begun, first);
}

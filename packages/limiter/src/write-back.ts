import { POLICY_SETTING, scanParamsFile, sliceSpan, statementsNamed, trimSpan } from "./params-file.ts";
import { parsePolicy } from "./parse.ts";
import type { StatedPolicy } from "./policy.ts";
import { printLine, printValue } from "./print.ts";

type Edit = { start: number; end: number; text: string };

/**
 * Sets PROXYD_POLICIES in an `lsb.params` and leaves every other byte alone. It works on bytes because the comments
 * may be in any encoding that extends ASCII, and decoding would damage them.
 */
export function writePolicy(file: Uint8Array, stated: StatedPolicy): Uint8Array<ArrayBuffer> {
  const { start, end, text } = planEdit(Array.from(file, (byte) => String.fromCharCode(byte)).join(""), stated);
  const written = new Uint8Array(start + text.length + file.length - end);
  written.set(file.subarray(0, start));
  written.set(
    Array.from(text, (character) => character.charCodeAt(0)),
    start,
  );
  written.set(file.subarray(end), start + text.length);
  return written;
}

function planEdit(text: string, stated: StatedPolicy): Edit {
  const before = parsePolicy(text);
  if (before.complete && printValue(before.stated) === printValue(stated)) return { start: 0, end: 0, text: "" };

  const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const file = scanParamsFile(text);
  const [setting] = statementsNamed(file, POLICY_SETTING);
  if (setting?.rest.text.startsWith("=")) {
    const { rest } = setting;
    const end = rest.start + rest.text.length;
    const { start } = trimSpan(sliceSpan(rest, 1));
    // The new value is one line, so the comments on the old one's continued lines follow it.
    const comments = (text.slice(start, end).match(/#[^\r\n]*/g) ?? []).map((comment) => `  ${comment}`);
    return { start, end, text: `"${printValue(stated)}"${comments.join(newline)}` };
  }
  const at = file.sectionEnd ?? text.length;
  const lead = at === 0 || /[\r\n]/.test(text.charAt(at - 1)) ? "" : newline;
  return { start: at, end: at, text: lead + printLine(stated) + newline };
}

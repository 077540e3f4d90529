import { isOneWord } from "@usher/engine";

/** RLM cuts a line at 1,024 bytes, and FlexLM at 4,000. */
const LONGEST_NAME = 200;
const GROUP_LINE_WIDTH = 100;

/** Whether both the server and the reader take it for this very name, and for nothing else. */
export function canHold(name: string, isRlm: boolean): boolean {
  const special = isRlm ? /[<>&]|^id=|^noproject$/i : /^ALL_(?:USERS|GROUPS)$/;
  return (
    isOneWord(name) &&
    !/[#\\*?:]/.test(name) &&
    !special.test(name) &&
    name.length <= LONGEST_NAME &&
    name === name.normalize()
  );
}

/** Repeated GROUP lines add up in both managers, where a continued line is confirmed for FlexLM alone. */
export function groupLines(name: string, members: readonly string[]): string[] {
  const lines: string[] = [];
  for (const member of members) {
    const longer = `${lines.at(-1)} ${member}`;
    if (lines.length > 0 && longer.length <= GROUP_LINE_WIDTH) lines[lines.length - 1] = longer;
    else lines.push(`GROUP ${name} ${member}`);
  }
  return lines;
}

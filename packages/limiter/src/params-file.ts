export const POLICY_SETTING = "PROXYD_POLICIES";

/** A stretch of the original text. */
export type Span = { text: string; start: number };

/** One logical line: a setting, a section marker, or anything else. `rest` is what follows the name, trimmed. */
export type Statement = { name: Span; rest: Span; inSection: boolean };

export type ParamsFile = {
  /** The text with comments and continuations turned into spaces, so that every offset still holds. */
  code: string;
  statements: Statement[];
  hasSection: boolean;
  /** Where the line of the last `End Parameters` starts. */
  sectionEnd?: number;
};

// The first branch is a UTF-8 byte order mark as it looks when each byte is taken for one character.
const IGNORED = /^\u00ef\u00bb\u00bf|#[^\r\n]*|\\[ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n)/g;

export function trimSpan({ text, start }: Span): Span {
  const rest = text.trimStart();
  return { text: rest.trimEnd(), start: start + text.length - rest.length };
}

export function sliceSpan({ text, start }: Span, from: number, to?: number): Span {
  return { text: text.slice(from, to), start: start + from };
}

/** Splits an `lsb.params` into statements without judging them. */
export function scanParamsFile(text: string): ParamsFile {
  const code = text.replace(IGNORED, (ignored) => " ".repeat(ignored.length));
  const file: ParamsFile = { code, statements: [], hasSection: false };
  let inSection = false;
  for (const match of code.matchAll(/[^\r\n]+/g)) {
    const line = trimSpan({ text: match[0], start: match.index });
    if (/^begin\s+parameters$/i.test(line.text)) {
      inSection = true;
      file.hasSection = true;
    } else if (/^end\s+parameters$/i.test(line.text)) {
      inSection = false;
      file.sectionEnd = match.index;
    } else if (line.text !== "") {
      const nameLength = line.text.search(/[\s=["']|$/);
      const name = sliceSpan(line, 0, nameLength);
      file.statements.push({ name, rest: trimSpan(sliceSpan(line, nameLength)), inSection });
    }
  }
  return file;
}

export function statementsNamed(file: ParamsFile, name: string): Statement[] {
  return file.statements.filter((statement) => statement.name.text.toUpperCase() === name);
}

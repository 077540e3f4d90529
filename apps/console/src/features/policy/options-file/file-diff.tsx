import { escapeControls } from "@usher/engine";
import { type ReactElement, useMemo } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { runsBetween } from "../../../ui/diff/text-diff.ts";
import { TONE_CLASSES } from "../../../ui/tone.ts";
import { messages } from "./messages.ts";

const CONTEXT_LINES = 8;
const SIDE = "min-w-0 px-3 text-xs leading-5 whitespace-pre-wrap wrap-anywhere";

const linesIn = (text: string): string[] => (text === "" ? [] : text.replace(/[\r\n]+$/, "").split(/\r*\n|\r/));
const signed = (sign: string, lines: string[]): string =>
  lines.map((line) => `${sign} ${escapeControls(line)}`).join("\n");

/** The two files side by side, or in one column where the window is narrow. */
export function FileDiff({ before, after }: { before: string; after: string }): ReactElement {
  const t = useMessages(messages);
  const runs = useMemo(
    () =>
      runsBetween(linesIn(before), linesIn(after)).flatMap((run, key) => (run.value.length > 0 ? { ...run, key } : [])),
    [before, after],
  );
  return (
    <figure aria-label={t.changes} className="grid pb-2 md:grid-cols-2">
      {[t.current, t.written].map((side) => (
        <p key={side} className="mb-2 border-b px-3 py-1.5 text-xs font-medium text-muted max-md:hidden">
          {side}
        </p>
      ))}
      {runs.map(({ value, added, removed, key }) => {
        if (added || removed) {
          return (
            <pre
              key={key}
              className={cx(
                SIDE,
                added ? "md:col-start-2" : "md:col-start-1",
                TONE_CLASSES[added ? "success" : "danger"],
              )}
            >
              {signed(added ? "+" : "-", value)}
            </pre>
          );
        }
        const folded = value.length - 2 * CONTEXT_LINES;
        const text = signed(
          " ",
          folded > 1 ? value.toSpliced(CONTEXT_LINES, folded, `⋮ ${t.unchanged(folded)}`) : value,
        );
        return (
          <div key={key} className="col-span-full grid md:grid-cols-2">
            <pre aria-hidden className={cx(SIDE, "max-md:hidden")}>
              {text}
            </pre>
            <pre className={SIDE}>{text}</pre>
          </div>
        );
      })}
    </figure>
  );
}

import { escapeControls } from "@usher/engine";
import type { DescribedChange } from "@usher/server/contract";
import { Fragment, type ReactElement, useMemo } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { cx } from "../cx.ts";
import { TONE_CLASSES } from "../tone.ts";
import { messages } from "./messages.ts";
import { jsonDiff, wordDiff } from "./text-diff.ts";

const COLOURS = { added: TONE_CLASSES.success, removed: TONE_CLASSES.danger };

function Reworded({ before, after }: { before: string; after: string }): ReactElement {
  const t = useMessages(messages);
  const pieces = useMemo(() => wordDiff(before, after).map((piece, key) => ({ ...piece, key })), [before, after]);
  const sides = [
    { label: t.before, side: "removed", Mark: "del" },
    { label: t.after, side: "added", Mark: "ins" },
  ] as const;
  return (
    <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-0.5">
      {sides.map(({ label, side, Mark }) => (
        <Fragment key={side}>
          <dt className="text-xs text-muted">{label}</dt>
          <dd>
            {pieces.map(({ text, change, key }) =>
              change === side ? (
                <Mark key={key} className={cx("rounded-xs px-0.5 font-medium no-underline", COLOURS[side])}>
                  {text}
                </Mark>
              ) : (
                !change && text
              ),
            )}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function SentenceDiff({ change: { kind, before, after, details } }: { change: DescribedChange }): ReactElement {
  // A list's sentence names only its first values, so one that merely moved up would be marked as added.
  const isComparable = kind !== "list";
  return (
    <>
      {isComparable && before && after && before.sentence !== after.sentence ? (
        <Reworded before={before.sentence} after={after.sentence} />
      ) : (
        <p className={before ? "text-muted" : undefined}>{(after ?? before)?.sentence}</p>
      )}
      {details.length > 0 && <p className={before ? "font-medium" : "text-xs text-muted"}>{details.join(" ")}</p>}
    </>
  );
}

interface JsonDiffProps {
  change: { id: string } & Partial<Record<"before" | "after", { document: unknown } | null>>;
}

export function JsonDiff({ change: { id, before, after } }: JsonDiffProps): ReactElement {
  const t = useMessages(messages);
  const runs = useMemo(
    () => jsonDiff(before?.document, after?.document).map((run, key) => ({ ...run, key })),
    [before, after],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
    <figure aria-label={t.jsonChanges(id)} tabIndex={0} className="max-h-96 overflow-auto rounded-lg border py-1.5">
      {runs.map(({ text, change, key }) => (
        <pre key={key} className={cx("px-3 text-xs leading-5 whitespace-pre-wrap", change && COLOURS[change])}>
          {escapeControls(text)}
        </pre>
      ))}
    </figure>
  );
}

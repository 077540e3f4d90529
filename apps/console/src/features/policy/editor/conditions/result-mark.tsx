import { memo, type ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { messages } from "../messages.ts";
import type { NodeId } from "../model/tree.ts";
import { useEditorState } from "../state/editor-context.ts";

const LOOKS = {
  true: { sign: "✓", className: "bg-success text-surface" },
  false: { sign: "–", className: "bg-muted text-surface" },
  unknown: { sign: "?", className: "bg-warning-soft text-warning" },
};

/** How the condition fared with the request picked in the dry run. Its room is kept, so that nothing shifts. */
export const ResultMark = memo(function ResultMark({ id }: { id: NodeId }): ReactElement {
  const t = useMessages(messages);
  const result = useEditorState(({ results }) => results?.get(id)?.result);
  const seen = useEditorState(({ results }) => results?.get(id)?.seen);
  if (result === undefined) return <span className="w-5 shrink-0" />;
  const truth = `${result}` as const;
  const { sign, className } = LOOKS[truth];
  const label = t.results[truth] + (seen === undefined ? "" : t.saw(seen));
  return (
    <span role="img" aria-label={label} title={label} className="grid h-8 w-5 shrink-0 place-items-center">
      <span
        data-sign={sign}
        className={`size-4 rounded-full text-center text-[0.6875rem] leading-4 font-bold before:content-[attr(data-sign)] ${className}`}
      />
    </span>
  );
});

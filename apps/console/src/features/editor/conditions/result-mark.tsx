import { Check, CircleHelp, Minus } from "lucide-react";
import { memo, type ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import type { NodeId } from "../draft/tree.ts";
import { messages } from "../messages.ts";
import { useEditorState } from "../state/editor-context.ts";

const LOOKS = {
  true: { Icon: Check, className: "bg-success text-surface" },
  false: { Icon: Minus, className: "bg-series-6 text-surface" },
  unknown: { Icon: CircleHelp, className: "bg-warning-soft text-warning" },
};

/** How the condition fared with the request picked in the dry run. Its room is kept, so that nothing shifts. */
export const ResultMark = memo(function ResultMark({ id }: { id: NodeId }): ReactElement {
  const t = useMessages(messages);
  const result = useEditorState(({ results }) => results?.get(id)?.result);
  const seen = useEditorState(({ results }) => results?.get(id)?.seen);
  if (result === undefined) return <span className="w-5 shrink-0" />;
  const truth = `${result}` as const;
  const { Icon, className } = LOOKS[truth];
  const label = t.results[truth] + (seen === undefined ? "" : t.saw(seen));
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      data-result={truth}
      className="grid h-8 w-5 shrink-0 place-items-center"
    >
      <Icon strokeWidth={3} className={`rounded-full p-0.5 ${className}`} />
    </span>
  );
});

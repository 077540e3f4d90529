import { Link } from "@tanstack/react-router";
import { type ConditionTrace, catalogWording, describeCondition, isListReference, type Truth } from "@usher/engine";
import { Check, CircleHelp, X } from "lucide-react";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { Paged } from "../../../ui/paged.tsx";
import { describeSeen, overallTruth } from "./condition-result.ts";
import { messages } from "./messages.ts";

const MARKS = {
  true: { Icon: Check, colour: "text-success" },
  false: { Icon: X, colour: "text-danger" },
  unknown: { Icon: CircleHelp, colour: "text-warning" },
};

const FIRST_SHOWN = 20;
const INDENT_REM = 0.875;
const DEEPEST_INDENT = 10;

function TruthMark({ truth }: { truth: Truth }): ReactElement {
  const { Icon, colour } = MARKS[truth];
  return <Icon role="img" aria-label={useMessages(messages).truths[truth]} className={cx("mt-px size-3.5", colour)} />;
}

interface ConditionListProps {
  conditions: readonly ConditionTrace[];
  serverNames: readonly string[];
}

/** Each condition, indented under its group, with its result and the value that it saw. */
export function ConditionList({ conditions, serverNames }: ConditionListProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();

  function describeNode(node: ConditionTrace, next: ConditionTrace | undefined): ReactElement {
    if (node.type !== "compare") {
      const hasItems = next !== undefined && next.depth > node.depth;
      return (
        <span className="font-medium">{hasItems ? catalogWording[locale].groups[node.type] : t.everyRequest}</span>
      );
    }
    return (
      <span className="flex min-w-0 flex-wrap gap-x-2 wrap-anywhere">
        <span>{describeCondition(node, locale)}</span>
        {node.byServer?.map(({ truth, seen }, at) => (
          <span key={serverNames[at]} className="flex gap-0.5 text-muted">
            <TruthMark truth={truth} />
            {serverNames[at]}: {describeSeen(node.fact, seen, locale)}
          </span>
        )) ?? (
          <span className="text-muted">
            {node.seen === undefined ? t.notKnown : t.saw(describeSeen(node.fact, node.seen, locale))}
          </span>
        )}
        {isListReference(node.value) && (
          <Link to="/lists/edit/$id" params={{ id: node.value.list }} target="_blank" className="link">
            {t.openList(node.value.list)}
          </Link>
        )}
      </span>
    );
  }

  return (
    <Paged items={conditions} first={FIRST_SHOWN}>
      {(shown) => (
        <ul className="flex flex-col gap-1 text-xs">
          {shown.map((node, at) => (
            <li
              key={node.path}
              className="flex gap-1.5"
              style={{ paddingLeft: `${Math.min(node.depth, DEEPEST_INDENT) * INDENT_REM}rem` }}
            >
              <TruthMark truth={overallTruth(node)} />
              {describeNode(node, conditions[at + 1])}
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

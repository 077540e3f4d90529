import { catalogWording, GROUP_TYPES } from "@usher/engine";
import { memo, type ReactElement, type ReactNode } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { cx } from "../../../../ui/cx.ts";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { NoteLine, useNotes } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { newComparison } from "../model/comparison.ts";
import type { TreeName } from "../model/rule-draft.ts";
import { type GroupNode, isGroup, type NodeId } from "../model/tree.ts";
import { nodeField } from "../review/field-key.ts";
import { useCommand, useDraftPart, useEditor, useEditorState } from "../state/editor-context.ts";
import { ConditionRow } from "./condition-row.tsx";
import { CountMark } from "./count-mark.tsx";
import { messages as historyMessages } from "./messages.ts";
import { MoveHandle, NodeButtons } from "./node-buttons.tsx";
import { ResultMark } from "./result-mark.tsx";
import { inChunks, RowChunk } from "./row-chunk.tsx";
import { useDropZone } from "./use-drop-zone.ts";

interface GroupProps {
  tree: TreeName;
  id: NodeId;
  depth: number;
}

const EDGES = { allOf: "border-l-series-1", anyOf: "border-l-series-2", not: "border-l-series-4" };

function Footer({ tree, id, group }: Omit<GroupProps, "depth"> & { group: GroupNode }): ReactElement {
  const t = useMessages(messages);
  const command = useCommand();
  const isRule = useDraftPart((draft) => draft.kind === "rule");
  const zone = useDropZone(id, "inside");
  const { error } = useNotes(nodeField(id, "items"));
  // A reservation names its feature already, and is mostly for a project.
  const fact = isRule ? "feature" : tree === "when" ? "project" : "dayOfWeek";
  const type = group.type === "allOf" ? "anyOf" : "allOf";
  return (
    <div
      {...zone.props}
      data-field={nodeField(id, "items")}
      className={cx("flex flex-wrap items-center gap-2 py-1 pl-7", zone.className)}
    >
      <Button size="sm" onPress={() => command({ do: "add", id, condition: newComparison(fact) })}>
        {t.addCondition}
      </Button>
      <Button size="sm" onPress={() => command({ do: "add", id, condition: { type, items: [] } })}>
        {t.addGroup}
      </Button>
      <NoteLine error={error} />
    </div>
  );
}

function Columns({ tree }: { tree: TreeName }): ReactElement {
  const t = useMessages(messages);
  const { jobs } = useMessages(historyMessages);
  const hasCounts = useEditorState(({ counts }) => tree === "when" && counts !== undefined);
  return (
    <div aria-hidden className="field-label flex gap-1.5 pt-1 pr-22 pl-7 @max-xl:hidden">
      <span className="w-[34%] shrink-0">{t.fact}</span>
      <span className="w-40 shrink-0">{t.operator}</span>
      <span>{t.value}</span>
      {hasCounts && <span className="ml-auto">{jobs}</span>}
    </div>
  );
}

export const ConditionGroup = memo(function ConditionGroup({ tree, id, depth }: GroupProps): ReactNode {
  const t = useMessages(messages);
  const wording = catalogWording[useLocale()];
  const { store, isReadOnly } = useEditor();
  const group = useDraftPart((draft) => draft[tree].nodes.get(id));
  const isRoot = depth === 0;
  const zone = useDropZone(id, isRoot ? "inside" : "around");
  if (group === undefined || group.type === "compare") return null;

  const alwaysHolds = isRoot && group.type === "allOf" && group.items.length === 0;
  const startsWithRow = group.items[0] !== undefined && !isGroup(store.draft[tree], group.items[0]);
  const renderGroup = (item: NodeId): ReactElement => (
    <ConditionGroup key={item} tree={tree} id={item} depth={depth + 1} />
  );
  // One group may be as tall as the screen, so each is a chunk of its own.
  const renderItem = (item: NodeId): ReactElement =>
    isGroup(store.draft[tree], item) ? (
      <RowChunk key={item} tree={tree} items={[item]} renderItem={renderGroup} />
    ) : (
      <ConditionRow key={item} tree={tree} id={item} />
    );

  return (
    <div
      {...(isRoot ? {} : zone.props)}
      data-node
      className={cx(!isRoot && ["py-1", depth > 4 ? "pl-1" : "pl-1 sm:pl-7", zone.className].join(" "))}
    >
      <fieldset
        aria-label={wording.groups[group.type]}
        className={cx(
          "min-w-0",
          !isRoot && `rounded-lg border border-l-3 py-1 ${EDGES[group.type]}`,
          depth % 2 === 1 ? "bg-canvas" : "bg-surface",
        )}
      >
        <div className="flex items-center gap-1 max-sm:flex-wrap py-1 pr-1">
          {isRoot ? <span className="w-6 shrink-0 max-sm:hidden" /> : <MoveHandle tree={tree} id={id} of="group" />}
          <div
            data-field={nodeField(id, "first")}
            className="flex max-sm:order-last max-sm:basis-full max-sm:overflow-x-auto"
          >
            <SegmentedControl
              size="sm"
              label={t.groupType}
              isDisabled={isReadOnly}
              value={group.type}
              onChange={(type) => store.run({ do: "regroup", id, type })}
              options={GROUP_TYPES.map((value) => ({ value, label: wording.groups[value] }))}
            />
          </div>
          <span className="min-w-0 flex-1 pl-1.5 text-xs text-muted">
            {alwaysHolds ? t.noConditions[tree] : t.groupHints[group.type]}
          </span>
          {tree === "when" && <CountMark id={id} />}
          <ResultMark id={id} />
          {isRoot ? <span className="w-14 shrink-0 max-sm:hidden" /> : <NodeButtons id={id} of="group" />}
        </div>
        <div className="@container min-w-72 sm:min-w-96">
          {isRoot && startsWithRow && <Columns tree={tree} />}
          {inChunks(group.items).map(({ start, items }) => (
            <RowChunk key={start} tree={tree} items={items} isFirst={start === 0} renderItem={renderItem} />
          ))}
        </div>
        {!isReadOnly && <Footer tree={tree} id={id} group={group} />}
      </fieldset>
    </div>
  );
});
